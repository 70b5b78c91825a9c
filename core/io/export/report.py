"""The self-contained HTML report."""

import base64
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from core.common.messages import tr
from core.common.templating import load_template
from core.io import file_io
from core.io.export.figure_export import render_figure
from core.plotting.description import CompositeFigure
from core.plotting.export_format import ExportFormat
from core.reporting.contents.base import ReportBlock

_TEMPLATE_PATH = Path(__file__).parent / "templates" / "report.html.jinja"
_SVG_OUTPUT = ExportFormat("svg")
_MAX_EXPANDED_LINKS = 30
_PIXELS_PER_MM = 5.4  # two columns fill the page, and 8 points look like its text
_MIN_COLLAPSED_LENGTH = 2_000  # characters; a longer query would push the rest of the report off the screen


class EmbeddedImage(NamedTuple):
    """A rendered figure, with its alternative text and its width in pixels."""

    title: str
    width: int
    svg_base64: str


def _embed_figure(composite_figure: CompositeFigure) -> EmbeddedImage:
    svg_base64 = base64.b64encode(render_figure(composite_figure, _SVG_OUTPUT)).decode()
    return EmbeddedImage(composite_figure.title, round(composite_figure.style.width_mm * _PIXELS_PER_MM), svg_base64)


def write_report(path: Path, title: str, description: str, blocks: Iterable[ReportBlock]) -> None:
    """Write `blocks` to `path` as one HTML file with embedded figures and a table of contents."""
    rendered_blocks = [_embed_figure(block) if isinstance(block, CompositeFigure) else block for block in blocks]
    html = load_template(_TEMPLATE_PATH).render(
        title=title,
        description=description,
        blocks=rendered_blocks,
        block_types=[type(block).__name__ for block in rendered_blocks],
        contents_title=tr("Contents"),
        max_expanded_links=_MAX_EXPANDED_LINKS,
        min_collapsed_length=_MIN_COLLAPSED_LENGTH,
    )
    with file_io.open_atomic_write(path) as file:
        file.write(html.encode())
