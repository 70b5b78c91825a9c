"""Build dist/kakushin and its archive: python -m resources.start package"""

import platform
import shutil
import sys
from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from core import __version__
from resources import RESOURCES_DIRECTORY
from resources.packaging.contents import ROOT
from resources.packaging.freezing import freeze_programs
from resources.packaging.notices import write_notices

_PACKAGING_DIRECTORY = Path(__file__).parent
_BUILD_DIRECTORY, _DIST_DIRECTORY = ROOT / "build", ROOT / "dist"
_SYSTEM_NAME = {"win32": "windows", "darwin": "macos"}.get(sys.platform, "linux")
_MAX_MEGABYTES = 400  # a larger build means that an unneeded library was included
_ICON_PIXELS = 1024  # the largest size that macOS shows


def _render_icons(png_path: Path) -> None:
    """Render the SVG icon to `png_path`, with copies beside it in the formats of Windows and macOS."""
    image = QImage(_ICON_PIXELS, _ICON_PIXELS, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(RESOURCES_DIRECTORY / "icon.svg")).render(painter)
    image.save(str(png_path))
    with Image.open(png_path) as icon:
        for suffix in (".ico", ".icns"):
            icon.save(png_path.with_suffix(suffix))


def _add_support_files(output_directory: Path) -> None:
    """Add the instructions, the licence notices, the icon and the script that registers the file type."""
    write_notices(output_directory)
    shutil.copy(RESOURCES_DIRECTORY / "icon.svg", output_directory / "kakushin.svg")
    for source in (_PACKAGING_DIRECTORY / "README.txt", *(_PACKAGING_DIRECTORY / _SYSTEM_NAME).glob("*")):
        shutil.copy(source, output_directory)


def main() -> int:
    """Build the programs, check their size and archive them."""
    output_directory, icon_path = _DIST_DIRECTORY / "kakushin", _BUILD_DIRECTORY / "icon.png"
    shutil.rmtree(output_directory, ignore_errors=True)
    _BUILD_DIRECTORY.mkdir(exist_ok=True)
    _render_icons(icon_path)
    freeze_programs(output_directory, _BUILD_DIRECTORY, icon_path)
    _add_support_files(output_directory)
    megabytes = sum(path.lstat().st_size for path in output_directory.rglob("*")) / 1e6
    if megabytes > _MAX_MEGABYTES:
        sys.exit(f"{output_directory} has {megabytes:.0f} MB, and the limit is {_MAX_MEGABYTES}.")
    stem = _DIST_DIRECTORY / f"kakushin-{__version__}-{_SYSTEM_NAME}-{platform.machine().lower()}"
    archive_format = "zip" if _SYSTEM_NAME == "windows" else "gztar"  # zip loses symbolic links and file modes
    archive = Path(shutil.make_archive(str(stem), archive_format, _DIST_DIRECTORY, output_directory.name))
    print(f"{output_directory}: {megabytes:.0f} MB\n{archive}: {archive.stat().st_size / 1e6:.0f} MB")
    return 0


if __name__ == "__main__":
    sys.exit(main())
