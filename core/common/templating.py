"""Load Jinja2 templates with autoescaping. Jinja2 is imported on first use, to keep start-up short."""

from functools import cache
from pathlib import Path

lazy import jinja2

from core.common.messages import sanitize_text


def load_template(path: Path) -> jinja2.Template:
    """Return the compiled HTML template at `path`. It can import the other templates of its directory."""
    return _create_environment(path.parent).get_template(path.name)


@cache
def _create_environment(template_directory: Path) -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(template_directory),
        autoescape=True,
        finalize=_sanitize_value,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


def _sanitize_value(value: object) -> object:
    """Replace the control characters of a string, except line breaks. A macro's output is already sanitised."""
    if isinstance(value, str) and not hasattr(value, "__html__"):
        return "\n".join(map(sanitize_text, value.splitlines()))
    return value
