"""The bundled font that supplies Japanese glyphs."""

from importlib.util import find_spec
from pathlib import Path


def get_japanese_font_path() -> Path:
    """Return the path of the bundled Japanese TrueType font."""
    spec = find_spec("matplotlib_fontja")  # importing it would load matplotlib and change its settings
    assert spec and spec.origin
    return next(Path(spec.origin).parent.rglob("*.ttf"))
