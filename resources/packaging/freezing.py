"""Freezing both programs with cx_Freeze, which brings a Python runtime of its own."""

import shutil
import subprocess
import sys
from pathlib import Path

from cx_Freeze import Executable, setup

from core import __version__
from resources.packaging import contents

_PROJECT_TYPE = "app.kakushin.project"
_MACOS_PLIST = {
    "CFBundleIdentifier": "app.kakushin",
    "NSHighResolutionCapable": True,
    "CFBundleDocumentTypes": [
        {"CFBundleTypeName": "Kakushin project", "CFBundleTypeRole": "Editor", "LSItemContentTypes": [_PROJECT_TYPE]}
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _PROJECT_TYPE,
            "UTTypeDescription": "Kakushin project",
            "UTTypeConformsTo": ["public.data"],
            "UTTypeTagSpecification": {"public.filename-extension": ["kakushin"]},
        }
    ],
}
_DYNAMIC_IMPORTS = [
    *(f"matplotlib.backends.backend_{backend_name}" for backend_name in ("agg", "pdf", "svg")),
    *(f"_codecs_{codec_name}" for codec_name in ("cn", "hk", "iso2022", "jp", "kr", "tw")),
    "_multibytecodec",
    *(f"PySide6.{module_name}" for module_name in ("QtOpenGL", "QtOpenGLWidgets")),  # pyqtgraph imports these by name
]
_UNUSED_MODULES = ["readline", "tkinter", "PySide6.QtNetwork"]  # GNU Readline is under the GPL
_X11_LIBRARIES = [
    *(f"libxcb-{library_name}.so" for library_name in "cursor icccm image keysyms render-util shape util xkb".split()),
    "libxkbcommon.so",
    "libxkbcommon-x11.so",
]
"""Qt's X11 plug-in links to these, and a desktop may lack them."""
_UNUSED_FILE_PATTERNS = (
    *("*libqgtk3*", "*[Ee]gl[Ff][Ss]*", "*libqvnc*", "*libqlinuxfb*"),  # Qt's GTK theme and embedded screens
    *("*Qt6Quick*", "*Qt6Qml*", "*[Vv]irtual[Kk]eyboard*", "*Qt6WaylandCompositor*", "wayland-*-server"),
    *("libqtuiotouchplugin*", "libQt6Network*"),  # touch input over the network
    *("*_cpp_x86_64_v3.*", "libavif*", "_avif.*"),  # RapidFuzz falls back on its portable build; no AVIF export
    *("libcrypto*", "libssl*", "_ssl.*", "_hashlib.*"),  # nothing uses the network, and hashlib has built-in hashes
    *("STIX*.ttf", "cm*10.ttf"),  # matplotlib's mathematics fonts
    *("*.ts", "tests", "sample_data", "tzdata"),
)
_UNSTRIPPED_PACKAGES = ("fontTools", "kiwisolver")
"""Their wheels carry 20 MB of debugging symbols. Stripping a library that auditwheel has patched can break it."""


def freeze_programs(output_directory: Path, build_directory: Path, icon_path: Path) -> None:
    """Write `kakushin` and `kakushin-batch` with all that they need to `output_directory`."""
    launcher = Path(__file__).with_name("launcher.py")
    windows_icon = icon_path.with_suffix(".ico") if sys.platform == "win32" else None
    is_macos = sys.platform == "darwin"
    setup(
        name="Kakushin",
        version=__version__,
        packages=[],
        executables=[
            Executable(launcher, base=base, target_name=program_name, icon=windows_icon)
            for program_name, base in (("kakushin", "gui"), ("kakushin-batch", "console"))
        ],
        options={
            "build": {"build_base": str(build_directory)},
            "build_exe": {
                "build_exe": str(build_directory / "frozen" if is_macos else output_directory),
                "packages": contents.list_included_packages(),
                "includes": _DYNAMIC_IMPORTS,
                "excludes": [*contents.list_excluded_modules(), *_UNUSED_MODULES],
                "bin_includes": _X11_LIBRARIES if sys.platform == "linux" else [],
                "include_msvcr": sys.platform == "win32",
                "silent_level": 2,
            },
            "bdist_mac": {
                "bundle_name": "Kakushin",
                "iconfile": str(icon_path.with_suffix(".icns")),
                "plist_items": list(_MACOS_PLIST.items()),
            },
        },
        script_args=["--quiet", "bdist_mac" if is_macos else "build_exe"],
    )
    if is_macos:
        output_directory.mkdir(parents=True)
        shutil.move(build_directory / "Kakushin.app", output_directory)
        for program_name in ("kakushin", "kakushin-batch"):
            (output_directory / program_name).symlink_to(Path("Kakushin.app", "Contents", "MacOS", program_name))
    else:
        _remove_unused_files(output_directory)
    if sys.platform == "linux":
        libraries = [
            path
            for package_name in _UNSTRIPPED_PACKAGES
            for path in (output_directory / "lib" / package_name).rglob("*.so")
        ]
        subprocess.run(["strip", "--strip-debug", *libraries], check=True)


def _remove_unused_files(directory: Path) -> None:
    translations = [path for path in directory.rglob("*.qm") if not path.stem.endswith("ja")]
    for path in [*translations, *(path for pattern in _UNUSED_FILE_PATTERNS for path in directory.rglob(pattern))]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
