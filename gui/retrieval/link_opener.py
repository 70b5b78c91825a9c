"""Open a record's DOI, PubMed page or linked PDF file in the user's own viewer."""

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices

from core.common.messages import InputError, tr
from core.retrieval.records import Record
lazy from core.io.records import links


def list_record_links(record: Record) -> list[str]:
    """Return the identifiers of `record` that can be opened: "doi", then "pmid"."""
    return list(links.build_record_urls(record))


def _open_url(url: QUrl) -> None:
    if not QDesktopServices.openUrl(url):
        raise InputError(tr("No program on this computer could open {url}.", url=url.toString()))


def open_record_link(record: Record, identifier: str) -> None:
    """Open the page of `identifier`, one of `list_record_links`, in the browser. Raise InputError on failure."""
    _open_url(QUrl(links.build_record_urls(record)[identifier]))


def open_pdf(path_text: str) -> None:
    """Open the PDF file at `path_text`. Raise InputError if it is anything else, or cannot be opened."""
    _open_url(QUrl.fromLocalFile(links.resolve_pdf_path(path_text)))
