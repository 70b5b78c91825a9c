"""Update translations/ja.ts from the source code, and compile it. Run: python -m resources.translate

`core` does not import Qt, so all text goes through its `tr`. Those literals are passed to Qt's lupdate under one
context.
"""

import ast
import json
import subprocess
import sysconfig
import tempfile
from pathlib import Path

from resources import RESOURCES_DIRECTORY, TRANSLATION_CONTEXT

CATALOGUE_PATH = RESOURCES_DIRECTORY / "translations" / "ja.ts"


def extract_source_texts() -> list[str]:
    """Return the distinct string literals passed to `tr` in `core` and `gui`."""
    texts = []
    for path in sorted(
        path for package in ("core", "gui") for path in (RESOURCES_DIRECTORY.parent / package).rglob("*.py")
    ):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "tr":
                texts.append(ast.literal_eval(node.args[0]))
    return list(dict.fromkeys(texts))


def _run_qt_tool(tool: str, *arguments: str | Path) -> None:
    subprocess.run([Path(sysconfig.get_path("scripts")) / f"pyside6-{tool}", *arguments], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary_directory:
        stub_path = Path(temporary_directory) / "texts.py"
        calls = (
            f'QT_TRANSLATE_NOOP("{TRANSLATION_CONTEXT}", {json.dumps(text, ensure_ascii=False)})\n'
            for text in extract_source_texts()
        )
        stub_path.write_text("".join(calls), "utf-8")
        _run_qt_tool(
            "lupdate", stub_path, "-locations", "none", "-no-obsolete", "-target-language", "ja", "-ts", CATALOGUE_PATH
        )
    _run_qt_tool("lrelease", CATALOGUE_PATH)
