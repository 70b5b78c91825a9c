"""Execution of the peers that have no build for Python 3.15, in a virtual environment of their own.

A peer script imports nothing from this project. It reads its arguments from stdin and prints its result, both as JSON.
"""

import functools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.paths import ROOT

BASE_INTERPRETER = "python3.14"
VENV_DIRECTORY = ROOT / ".venv-peers"


@functools.cache
def get_peer_python():
    """Return KAKUSHIN_PEER_PYTHON, or else the interpreter of VENV_DIRECTORY with the `peers` group installed."""
    if override := os.environ.get("KAKUSHIN_PEER_PYTHON"):
        if not (override_path := shutil.which(override)):
            sys.exit(f"KAKUSHIN_PEER_PYTHON is not an executable file: {override}")
        return Path(override_path).absolute()
    interpreter = VENV_DIRECTORY / "bin" / "python"
    if not interpreter.exists():
        base_path = shutil.which(BASE_INTERPRETER)
        # Run outside ROOT, whose .python-version makes a pyenv shim refuse any other version.
        if not base_path or subprocess.call([base_path, "-m", "venv", "--clear", VENV_DIRECTORY], cwd=ROOT.parent):
            sys.exit(
                f"This section runs a peer, and needs a working {BASE_INTERPRETER} on PATH. Install it, or "
                "set KAKUSHIN_PEER_PYTHON to an interpreter that has the `peers` group of pyproject.toml."
            )
    requirements = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["dependency-groups"]["peers"]
    print(f"Installing any missing peers into {VENV_DIRECTORY.name}.", file=sys.stderr)
    if subprocess.call([interpreter, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", *requirements]):
        sys.exit(f"The installation of {', '.join(requirements)} into {VENV_DIRECTORY} failed; pip says why above.")
    return interpreter


def run_peer_script(script_name, **arguments):
    """Run the script `script_name` of this directory on the keyword `arguments`, and return its result."""
    command = [get_peer_python(), "-P", Path(__file__).resolve().with_name(script_name)]
    request = json.dumps(arguments, default=lambda array: array.tolist())
    with tempfile.TemporaryDirectory() as working_directory:  # ASReview writes a cache file into it
        process = subprocess.run(
            command, input=request, cwd=working_directory, stdout=subprocess.PIPE, text=True, check=True
        )
    return json.loads(process.stdout.splitlines()[-1])
