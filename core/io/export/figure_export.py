"""Writing figures to files."""

import contextlib
import re
from pathlib import Path

from core.io import file_io
from core.plotting.description import CompositeFigure
from core.plotting.export_format import ExportFormat
lazy from core.plotting import render


def render_figure(composite_figure: CompositeFigure, export_format: ExportFormat) -> bytes:
    """Render `composite_figure` in the file format of `export_format`, and return the bytes."""
    return render.render_to_bytes(render.compute_layout(composite_figure), composite_figure.style, export_format)


def export_figure(path: Path, composite_figure: CompositeFigure, export_format: ExportFormat) -> None:
    """Render `composite_figure` and write it to `path` atomically."""
    figure_bytes = render_figure(composite_figure, export_format)
    with file_io.open_atomic_write(path) as file:
        file.write(figure_bytes)


def make_numbered_path(directory: Path, figure_number: int, figure_count: int, figure_name: str, suffix: str) -> Path:
    """Return an unused path in `directory`, created if needed, for figure `figure_number` of `figure_count`."""
    with contextlib.suppress(OSError):  # the write then fails, and says why
        directory.mkdir(exist_ok=True)
    # The number keeps the order, and keeps names that differ only in forbidden characters apart.
    stem = f"{figure_number:0{len(str(figure_count))}} " + re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", figure_name)[:60]
    path, copy_number = directory / f"{stem}.{suffix}", 1
    while path.exists():
        copy_number += 1
        path = directory / f"{stem} ({copy_number}).{suffix}"
    return path
