"""Line icons defined on a 20 × 20 grid and coloured by the theme."""

from typing import Literal

from PySide6.QtGui import QIcon, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

IconName = Literal[
    "open", "save", "import", "export", "figure", "undo", "redo", "working", "add", "remove", "edit", "up", "down",
    "next", "done", "later", "paste",
]  # fmt: skip
_SVG_PATHS: dict[IconName, str] = {
    "open": "M2.5 15.5v-11h5l2 2h6v3M2.5 15.5l2.5-6h13l-2.5 6z",
    "save": "M3.5 3.5h10l3 3v10h-13zM6.5 3.5v4h6v-4M6.5 16.5v-5h7v5",
    "import": "M10 3v9M6.5 8.5l3.5 3.5 3.5-3.5M3.5 12.5v4h13v-4",
    "paste": "M7 4.5h-2.5v12h11v-12h-2.5M7 3h6v3h-6z",
    "export": "M10 12.5v-9M6.5 7l3.5-3.5 3.5 3.5M3.5 12.5v4h13v-4",
    "figure": "M3.5 3v13.5h13.5M6 13.5c6 0 4-8 10.5-8",
    "undo": "M7.5 4.5l-4 4 4 4M3.5 8.5h8.5a3.75 3.75 0 0 1 0 7.5h-2",
    "redo": "M12.5 4.5l4 4-4 4M16.5 8.5h-8.5a3.75 3.75 0 0 0 0 7.5h2",
    "working": "M15 6v-2h-10l5.5 6-5.5 6h10v-2",
    "add": "M10 4.5v11M4.5 10h11",
    "remove": "M4 6h12M8 6v-2.5h4v2.5M5.5 6l.8 10.5h7.4l.8-10.5",
    "edit": "M4 16l1-4 8.5-8.5 3 3-8.5 8.5zM11.5 5.5l3 3",
    "up": "M10 16v-12M5.5 8.5l4.5-4.5 4.5 4.5",
    "down": "M10 4v12M5.5 11.5l4.5 4.5 4.5-4.5",
    "next": "M4 10h12M11.5 5.5l4.5 4.5-4.5 4.5",
    "later": "M7 10a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    "done": "M4.5 10.5l3.5 3.5 7.5-8",
}
_PIXMAP_SIZE = 64  # scales down evenly to an icon of 16 points at 100%, 200% and 400%


def build_icon(name: IconName, role: QPalette.ColorRole = QPalette.ColorRole.Link) -> QIcon:
    """Render the icon `name` in the palette colour `role`, for the normal and disabled modes."""
    icon = QIcon()
    for mode, group in (
        (QIcon.Mode.Normal, QPalette.ColorGroup.Active),
        (QIcon.Mode.Disabled, QPalette.ColorGroup.Disabled),
    ):
        colour = QApplication.palette().color(group, role).name()
        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{_PIXMAP_SIZE}" height="{_PIXMAP_SIZE}" '
            'viewBox="0 0 20 20">'
            f'<path d="{_SVG_PATHS[name]}" fill="none" stroke="{colour}" stroke-width="1.6" stroke-linecap="round" '
            'stroke-linejoin="round"/></svg>'
        )
        pixmap = QPixmap()
        pixmap.loadFromData(svg.encode())
        icon.addPixmap(pixmap, mode)
    return icon
