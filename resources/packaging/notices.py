"""The licence notices of everything in the build that is not Kakushin's."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from resources.packaging.contents import list_dependencies

_LICENCE_FILE = re.compile(r"(?i)licen[cs]e|copying|notice")
_COMMON_LICENCES = Path("/usr/share/common-licenses")
_INTRODUCTION = """Kakushin's build includes the software below, each part under its own licence.
These notices are about those parts alone. They grant no licence to Kakushin itself.

Qt and Qt for Python (PySide6, Shiboken6) are used under the GNU Lesser General Public License, version 3
(https://www.gnu.org/licenses/lgpl-3.0.txt, with https://www.gnu.org/licenses/gpl-3.0.txt). They are unchanged, and
are separate shared libraries that you may replace. Their source code is at https://download.qt.io/official_releases/
and the notices of what Qt itself includes are at https://doc.qt.io/qt-6/licenses-used-in-qt.html
"""


def _read_notice(path: Path) -> str:
    return path.read_text("utf-8", "replace").strip()


def _format_package_notice(distribution: metadata.Distribution) -> str:
    fields = distribution.metadata.json
    classifiers = [line.rpartition(" :: ")[2] for line in fields.get("classifier", ()) if line.startswith("License")]
    licence_name = fields.get("license_expression") or ", ".join(classifiers) or fields.get("license", "")
    files = (
        file
        for file in distribution.files or ()
        if _LICENCE_FILE.search(file.as_posix()) and not file.suffix.startswith(".py")
    )
    return "\n\n".join(
        [f"Licence: {licence_name}", *(f"--- {file}\n{_read_notice(Path(file.locate()))}" for file in files)]
    )


def _iter_system_library_notices(output_directory: Path) -> Iterator[tuple[str, str]]:
    """Yield Debian's notice for each system library that was copied into `output_directory`."""
    if not shutil.which("dpkg-query"):
        return
    patterns = [f"*/{path.name}" for path in output_directory.rglob("lib*.so*")]
    dpkg_output = subprocess.run(
        ["dpkg-query", "--search", *patterns], capture_output=True, text=True, check=False
    ).stdout
    for package in sorted({line.partition(":")[0] for line in dpkg_output.splitlines()}):
        if (notice_path := Path("/usr/share/doc", package, "copyright")).exists():
            yield package, _read_notice(notice_path)
    yield from ((str(path), _read_notice(path)) for path in sorted(_COMMON_LICENCES.glob("*-*")))


def write_notices(output_directory: Path) -> None:
    """Write THIRD-PARTY-NOTICES.txt for the build in `output_directory`."""
    paths = (Path(directory, "LICENSE.txt") for directory in (sysconfig.get_path("stdlib"), sys.base_prefix))
    python_licence = next(
        (_read_notice(path) for path in paths if path.exists()), "https://docs.python.org/3/license.html"
    )
    distributions = [*list_dependencies(), metadata.distribution("freeze-core")]  # its loader starts both programs
    sections = [
        (f"Python {platform.python_version()}", python_licence),
        *((f"{package.name} {package.version}", _format_package_notice(package)) for package in distributions),
        *_iter_system_library_notices(output_directory),
    ]
    separator = "=" * 100
    body = "".join(f"\n{separator}\n{title}\n{separator}\n{text}\n" for title, text in sections)
    (output_directory / "THIRD-PARTY-NOTICES.txt").write_text(_INTRODUCTION + body, "utf-8")
