"""The only targets that a record may open: a DOI, a PubMed page and a linked PDF file.

Records and projects come from other people, so a URL is always built from a validated identifier, never read.
"""

import re
from pathlib import Path
from urllib.parse import quote

from core.common.messages import InputError, format_excerpt, tr
from core.io.file_io import open_for_reading
from core.retrieval.records import DOI_PATTERN, Record

_PMID_PATTERN = re.compile("[1-9][0-9]{0,8}")
_NETWORK_PATH_PATTERN = re.compile(r"[\\/][\\/?]")
_PDF_SIGNATURE = b"%PDF-"
_SIGNATURE_WINDOW_BYTES = 64  # allows for leading white space


def build_record_urls(record: Record) -> dict[str, str]:
    """Map "doi" and "pmid" to the resolver's URL, for those identifiers of `record` that are well formed."""
    urls = {}
    if DOI_PATTERN.fullmatch(record.doi) and record.doi.isprintable() and ".." not in record.doi.split("/"):
        urls["doi"] = f"https://doi.org/{quote(record.doi)}"
    if _PMID_PATTERN.fullmatch(record.pmid):
        urls["pmid"] = f"https://pubmed.ncbi.nlm.nih.gov/{record.pmid}/"
    return urls


def resolve_pdf_path(path_text: str) -> Path:
    """Return the real path of a local PDF file. Raise InputError for anything else.

    A viewer is chosen by suffix on some systems and by content on others, so both must be those of a PDF file.
    """
    path, path_excerpt = Path(path_text), format_excerpt(path_text, 200)
    # Merely accessing a network path sends the user's credentials to its host on Windows.
    if _NETWORK_PATH_PATTERN.match(path_text) or not path.is_absolute():
        raise InputError(
            tr("{path} is not on a drive of this computer. Copy it to one, and link the copy.", path=path_excerpt)
        )
    if not path.is_file():
        raise InputError(tr("{path} was not found. Link the PDF again.", path=path_excerpt))
    path = path.resolve()
    with open_for_reading(path) as file:
        has_signature = file.read(_SIGNATURE_WINDOW_BYTES).lstrip().startswith(_PDF_SIGNATURE)
    if not has_signature or path.suffix.lower() != ".pdf" or (path.drive and ":" in path.name):  # an NTFS stream
        raise InputError(tr("{path} is not a PDF file.", path=path_excerpt))
    return path
