"""Run Kakushin from a clone, with nothing installed but Python: python -m resources.start [test|check|batch|...]

The first run creates the environment .venv from the lock file. Further arguments are passed to the program.
"""

import hashlib
import platform
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV_DIRECTORY = ROOT / ".venv"
SCRIPTS_DIRECTORY = VENV_DIRECTORY / ("Scripts" if sys.platform == "win32" else "bin")
LOCK_FILE = ROOT / "requirements.lock"
MIN_PYTHON_VERSION = (3, 15)
# Maps each command to the extra that it needs and the programs that it runs in order.
COMMANDS = {
    "window": ("", [["kakushin"]]),
    "batch": ("", [["kakushin-batch"]]),
    "test": ("test", [["python", "-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]]),
    "check": ("test", [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]]),
    "benchmark": ("benchmark", [["python", "-m", "tests.benchmarks"]]),
    "screenshots": ("test", [["python", "-m", "tests.gui.screenshots"]]),
    "package": ("package", [["python", "-m", "resources.packaging"]]),
    "translate": ("", [["python", "-m", "resources.translate"]]),
    "examples": ("", [["python", "-m", "resources.make_examples"]]),
}


def install_dependencies(extra: str) -> None:
    """Install the project with `extra` into .venv, unless the same configuration is installed there."""
    configuration = bytes(ROOT) + LOCK_FILE.read_bytes() + (ROOT / "pyproject.toml").read_bytes()
    version_directory = f"python{sys.version_info.major}.{sys.version_info.minor}"
    marker_file = VENV_DIRECTORY / version_directory / f"{extra}-{hashlib.sha256(configuration).hexdigest()[:12]}"
    if marker_file.exists():
        return
    print("Setting up .venv. This takes a minute or two, once.", file=sys.stderr)
    # An environment that another version of Python created keeps its old interpreter unless it is cleared.
    venv.create(VENV_DIRECTORY, clear=not marker_file.parent.exists(), with_pip=True, symlinks=sys.platform != "win32")
    requirement = f".[{extra}]" if extra else "."
    arguments = ["install", "--quiet", "--disable-pip-version-check", "-c", LOCK_FILE.name, "-e", requirement]
    if subprocess.call([SCRIPTS_DIRECTORY / "python", "-m", "pip", *arguments], cwd=ROOT, stdout=sys.stderr):
        sys.exit(
            f"The installation failed on {platform.platform()}, and pip says why above. Kakushin needs a 64-bit system "
            "(on a Mac, macOS 14 or later), and a network connection for this first run."
        )
    marker_file.parent.mkdir(exist_ok=True)
    marker_file.touch()


def main(arguments: list[str]) -> int:
    """Run the command named by the first argument, or else the window, and return its exit code."""
    if sys.version_info < MIN_PYTHON_VERSION:
        sys.exit(f"Kakushin needs Python 3.15 or later, and this is Python {platform.python_version()}.")
    extra, commands = COMMANDS[arguments.pop(0) if arguments and arguments[0] in COMMANDS else "window"]
    install_dependencies(extra)
    exit_codes = (subprocess.call([SCRIPTS_DIRECTORY / command[0], *command[1:], *arguments]) for command in commands)
    return next(filter(None, exit_codes), 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
