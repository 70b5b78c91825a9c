"""The format and resolution of an exported figure."""

from dataclasses import dataclass
from pathlib import Path

from core.common import limits
from core.common.messages import InputError, tr

FILE_FORMATS = ("png", "svg", "pdf", "tiff")
BITMAP_FORMATS = ("png", "tiff")
POINTS_PER_INCH = 72
POINTS_PER_MM = POINTS_PER_INCH / 25.4
_MAX_SIDE_PIXELS = 65_000  # The limit of matplotlib's renderer.


@dataclass(frozen=True)
class ExportFormat:
    """The file format and resolution of an exported figure."""

    file_format: str = "png"
    dpi: float = 300.0

    def __post_init__(self) -> None:
        if self.file_format not in FILE_FORMATS:
            raise InputError(tr("A figure's file name must end in .png, .svg, .pdf or .tiff."))
        if not 10 <= self.dpi <= 2400:
            raise InputError(tr("The resolution is 10 to 2,400 dpi."))

    def compute_pixel_size(self, width: float, height: float) -> tuple[int, int]:
        """Convert `width` and `height` from points to pixels. Raise InputError if the bitmap would be too large."""
        pixel_width, pixel_height = (
            max(1, int(length / POINTS_PER_INCH * self.dpi + 1e-6)) for length in (width, height)
        )
        limits.check_limit(pixel_width * pixel_height, limits.MAX_FIGURE_PIXELS, tr("pixels"))
        limits.check_limit(max(pixel_width, pixel_height), _MAX_SIDE_PIXELS, tr("pixels"))
        return pixel_width, pixel_height


def get_file_format(path: Path) -> str:
    """Return the file format that the suffix of `path` implies."""
    suffix = path.suffix.lower().lstrip(".")
    return "tiff" if suffix == "tif" else suffix
