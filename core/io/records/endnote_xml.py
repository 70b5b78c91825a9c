"""Parser for EndNote's XML, which Zotero and Mendeley also write."""

import re
from collections.abc import Sequence
from xml.etree import ElementTree

from core.common.messages import InputError, tr
from core.common.progress import ProgressCallback
from core.io.records.citation import FieldTexts, RecordEntries, build_tag_lists, make_record, pop_fields
from core.io.records.dialects import refine_reference_manager_fields
from core.retrieval.records import Record

_FIELDS = build_tag_lists(
    title="title", abstract="abstract", keywords="keyword", authors="authors", year="year date",
    journal="secondary-title full-title", doi="electronic-resource-num", kind="ref-type", volume="volume",
    issue="number issue", pages="pages", issn="isbn",
)  # fmt: skip
_RIS_TAGS = {
    "url": "UR", "notes": "N1", "research-notes": "RN", "language": "LA", "publisher": "PB", "pub-location": "CY",
    "accession-num": "AN", "auth-address": "AD", "label": "LB", "work-type": "M3", "secondary-authors": "A2",
    "remote-database-name": "DB", "remote-database-provider": "DP", "rec-number": "ID",
    **{f"custom{number}": f"C{number}" for number in range(1, 9)},
}  # fmt: skip
_IGNORED_ELEMENTS = ("database", "source-app", "foreign-keys")
_CONTROL_CHARACTER_PATTERN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")  # EndNote writes them, though XML forbids them


def is_xml(text: str) -> bool:
    """Return whether `text` starts like an XML export."""
    return bool(re.match(r"[\s\ufeff]*<(?:\?xml|xml>|records>)", text[:1_000]))


def parse_endnote_xml(chunks: Sequence[str], progress: ProgressCallback) -> RecordEntries:
    """Yield (0, record, "") for each record element in the text `chunks`."""
    parser: ElementTree.XMLPullParser[ElementTree.Element] = ElementTree.XMLPullParser(["end"])
    has_records = False
    try:
        for chunk_index, chunk in enumerate(chunks):
            progress(chunk_index / len(chunks))
            parser.feed(_CONTROL_CHARACTER_PATTERN.sub(" ", chunk if chunk_index else chunk.lstrip("\ufeff \t\r\n")))
            for event in parser.read_events():
                element = event[-1]
                if isinstance(element, ElementTree.Element) and element.tag == "record":
                    has_records = True
                    yield 0, _parse_record(element), ""
                    element.clear()
        parser.close()
    except ElementTree.ParseError as error:
        raise InputError(tr("The XML is damaged or cut short: {cause}.", cause=error)) from error
    if not has_records:
        raise InputError(tr("This XML is not EndNote's. Export the records as RIS or in PubMed's format."))


def _collect_texts(parent: ElementTree.Element, texts: FieldTexts) -> None:
    for element in parent:
        if element.tag == "ref-type":
            texts["ref-type"] = [element.get("name", "")]
        elif element.tag in _IGNORED_ELEMENTS:
            continue
        elif element.tag not in ("title", "abstract") and any(child.tag != "style" for child in element):
            _collect_texts(element, texts)
        elif text := "".join(element.itertext()).strip():
            texts.setdefault(parent.tag if element.tag == "author" else element.tag, []).append(text)


def _parse_record(element: ElementTree.Element) -> Record:
    texts: FieldTexts = {}
    _collect_texts(element, texts)
    fields = pop_fields(texts, _FIELDS)
    extra_columns = {
        _RIS_TAGS.get(element_name) or f"EndNote {element_name}": element_texts
        for element_name, element_texts in texts.items()
    }
    refine_reference_manager_fields(fields, extra_columns)
    return make_record(fields, extra_columns)
