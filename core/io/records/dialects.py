"""The tag definitions of each tagged record format."""

import contextlib
import json
import re
from collections.abc import Callable
from copy import replace
from dataclasses import dataclass, field

from core.io.records import headings
from core.io.records.citation import FieldTexts, build_tag_lists, make_record, pop_fields
from core.io.records.markup import split_notes, strip_markup
from core.retrieval.records import DOI_PATTERN, Record

FIELD_NOTE_PREFIX = "Kakushin field: "
"""Starts a RIS note that carries part of a judgement, as "name = value"."""
DATA_NOTE_PREFIX = "Kakushin data: "
"""Starts the one RIS note that carries, as JSON, what RIS has no tag for."""

_MEDLINE_PATTERN = re.compile(r"(?i)medline|pubmed(?! central)|^nlm$")
_INDEXED_DATABASE_PATTERN = re.compile(r"(?i)embase|emcare|psycinfo|\beric\b|cinahl")
_NOTE_PMID_PATTERN = re.compile(r"\bPMID: ?(\d+)")
_OVID_SOURCE_PATTERN = re.compile(
    r"(?P<journal>.+?)\.\s+(?:Vol\. ?)?(?P<volume>\d+\w*) ?(?:\((?P<issue>[^)]*)\))?(?=[:,. ])"
)
_OVID_PAGES_PATTERN = re.compile(r"(?:[\d)]:|pp\.? )([A-Za-z]?\d+(?:-[A-Za-z]?\d+)?)")
_SOURCE_YEAR_PATTERN = re.compile(r"(?:, |: |\. )(?:\w+ )*?((?:18|19|20)\d\d)\b(?![-(:])")


@dataclass(frozen=True)
class Dialect:
    """The syntax and field mapping of a tagged record format."""

    name: str
    signature: str
    """A pattern for a line that only this format has."""
    tag_pattern: str
    """A pattern for the start of a line, whose group is the tag."""
    first_tag: str
    fields: dict[str, list[str]]
    last_tag: str = ""
    list_tags: tuple[str, ...] = ()
    """Tags whose continuation lines are separate values."""
    ignored_tags: tuple[str, ...] = ()
    ris_tags: dict[str, str] = field(default_factory=dict)
    """The RIS tag for those other tags that have one."""
    prefix: str = ""
    """Distinguishes the remaining tags from RIS tags with the same letters."""
    refine_fields: Callable[[FieldTexts, FieldTexts], None] = lambda fields, tags: None
    """Derives the fields that depend on more than a tag's name. It receives the other tags under their final names."""

    def build_record(self, tags: FieldTexts) -> Record:
        """Build a record from `tags`, which is modified in place."""
        fields = pop_fields(tags, self.fields)
        if self.prefix:
            tags = {self.ris_tags.get(tag) or self.prefix + tag: values for tag, values in tags.items()}
        self.refine_fields(fields, tags)
        return make_record(fields, tags)


def _extract_headings(fields: FieldTexts, database: str) -> None:
    """Move subject headings out of the keywords, where RIS and reference managers list them.

    They are recognised by their notation, or by `database`.
    """
    medline_match, indexed_match = _MEDLINE_PATTERN.search(database), _INDEXED_DATABASE_PATTERN.search(database)
    text = ";".join(fields.get("keywords", ()))
    if not (text and (medline_match or indexed_match or "*" in text or "/" in text)):
        return
    del fields["keywords"]
    for word in filter(None, map(str.strip, strip_markup(text).split(";"))):
        is_heading = indexed_match or headings.has_heading_syntax(word) or (medline_match and not word.islower())
        fields.setdefault("headings" if is_heading else "keywords", []).append(word)


def _refine_ris(fields: FieldTexts, tags: FieldTexts) -> None:
    note_fields = _unpack_notes(tags) if "N1" in tags else {}
    database = " ".join(tags.get("DB") or tags.get("DP") or ())
    if "headings" in note_fields:
        heading_texts, keyword_headings = note_fields.pop("headings"), note_fields.pop("also_keywords", [])
        keywords = fields.pop("keywords", [])
        for text in heading_texts:
            if text in keywords and text not in keyword_headings:
                keywords.remove(text)
        fields.update(
            (field_name, texts) for field_name, texts in (("headings", heading_texts), ("keywords", keywords)) if texts
        )
    else:
        _extract_headings(fields, database)
    if year := note_fields.pop("year", None):
        fields.setdefault("year", year)
    if "doi" not in fields:
        # EBSCO puts the DOI in L3, and other databases in M3 or a link.
        doi_candidates = (text for tag in ("L3", "M3", "DI", "UR") for text in tags.get(tag, ()))
        if doi := next((text for text in doi_candidates if DOI_PATTERN.match(text) or "doi.org/10." in text), None):
            fields["doi"] = [doi]
    if pmid := note_fields.pop("pmid", None) or _find_ris_pmid(tags, database):
        fields["pmid"] = pmid
        if tags.get("AN") == pmid:
            del tags["AN"]
    tags.update((field_name.removeprefix("."), texts) for field_name, texts in note_fields.items())


def _unpack_notes(tags: FieldTexts) -> FieldTexts:
    """Take Kakushin's data note out of N1. In it, a column's name follows a dot."""
    kakushin_data: FieldTexts = {}
    for note in [
        note_text
        for text in tags.pop("N1")
        for note_text in (split_notes(text) if DATA_NOTE_PREFIX in text else [text])
    ]:
        if note.startswith(DATA_NOTE_PREFIX):
            with contextlib.suppress(ValueError, AttributeError, RecursionError):  # a damaged one stays a note
                kakushin_data |= {
                    field_name: text.splitlines()
                    for field_name, text in json.loads(note.removeprefix(DATA_NOTE_PREFIX)).items()
                }
                continue
        tags.setdefault("N1", []).append(note)
    return kakushin_data


def _find_ris_pmid(tags: FieldTexts, database: str) -> list[str] | None:
    """An accession number is a PMID only in MEDLINE. Scopus and Embase each use a custom tag."""
    candidate_tags = ["PM"]
    if _MEDLINE_PATTERN.search(database):
        candidate_tags += ["AN", "ID"]
    candidate_tags += [tag for database_name, tag in (("Scopus", "C2"), ("Embase", "C5")) if database_name in database]
    for tag in candidate_tags:
        if tag in tags and tags[tag][0].isdigit():
            return tags[tag][:1]
    note_match = _NOTE_PMID_PATTERN.search(" ".join(tags.get("AN", []) + tags.get("N1", [])))
    return [note_match[1]] if note_match else None


def _refine_pubmed(fields: FieldTexts, tags: FieldTexts) -> None:
    if dois := [text for text in tags.get("PubMed AID", []) + tags.get("PubMed LID", []) if "[doi]" in text]:
        fields["doi"] = dois
    if "keywords" in fields:
        fields["keywords"] = [word.lstrip("*") for word in fields["keywords"]]
    tags.pop("PubMed AU", None)  # the short forms of the names in FAU
    if "AD" in tags:
        tags["AD"] = list(dict.fromkeys(tags["AD"]))  # an address comes once for each author who works there
    if "journal" in fields:
        fields["kind"] = ["JOUR"]
    elif "PubMed BTI" in tags:
        fields["kind"], fields["journal"] = ["CHAP"], tags.pop("PubMed BTI")
    elif "PB" in tags:
        fields["kind"] = ["BOOK"]


def _refine_ovid(fields: FieldTexts, tags: FieldTexts) -> None:
    """Ovid gives the citation as one line: "Night Birds. 12(3):45-9, 2020 Mar."."""
    source = " ".join(tags.get("Ovid SO") or tags.get("Ovid Source") or ())
    citation_fields = (
        match.groupdict() if (match := _OVID_SOURCE_PATTERN.match(source)) else {"journal": source.partition(". ")[0]}
    )
    for field_name, pattern in (("pages", _OVID_PAGES_PATTERN), ("year", _SOURCE_YEAR_PATTERN)):
        citation_fields[field_name] = match[1] if (match := pattern.search(source)) else ""
    for field_name, text in citation_fields.items():
        if text:
            fields.setdefault(field_name, [text])
    if "M3" in tags:
        fields["kind"] = tags["M3"]
    if "authors" in fields:
        fields["authors"] = [author.partition(" [")[0] for author in fields["authors"]]  # "Doe, J. [Reprint Author]"
    identifier = tags.get("Ovid UI") or tags.get("Ovid Unique Identifier")
    if identifier and _MEDLINE_PATTERN.search(" ".join(tags.get("DB", ["MEDLINE"]))):
        fields.setdefault("pmid", identifier)


def refine_reference_manager_fields(fields: FieldTexts, tags: FieldTexts) -> None:
    """Extract headings and the PMID in a reference manager's format, using the record's source database."""
    database = " ".join(tags.get("DB") or tags.get("DP") or ())
    _extract_headings(fields, database)
    if _MEDLINE_PATTERN.search(database) and "pmid" not in fields and tags.get("AN", [""])[0].isdigit():
        fields["pmid"] = tags.pop("AN")


RIS = Dialect(
    "RIS",
    r"[ \t]*(?:TY[ \t]{1,3}-(?:\s|$)|ER {1,3}- *$)",
    r"[ \t]{0,2}([A-Z][A-Z0-9])[ \t]{1,3}-(?=\s|$)",
    "TY",
    build_tag_lists(
        title="TI T1 CT BT", abstract="AB N2", keywords="KW", headings="MH", authors="AU A1", year="PY Y1 DA",
        journal="JF T2 JO JA", doi="DO", kind="TY", volume="VL", issue="IS", pages="SP", last_page="EP", issn="SN",
    ),
    last_tag="ER",
    list_tags=("KW",),
    refine_fields=_refine_ris,
)  # fmt: skip
# Only a file that writes "TY-" is read this way, since a wrapped abstract may start a line with "T1- and".
_UNSPACED_RIS = replace(
    RIS, signature=r"[ \t]*TY-(?:\s|$)", tag_pattern=r"[ \t]{0,2}([A-Z][A-Z0-9])[ \t]{0,3}-(?=\s|$)"
)
PUBMED = Dialect(
    "PubMed",
    r" *PMID- ?\d",
    r"([A-Z]{2,4}) {0,2}-(?=\s|$)",
    "PMID",
    build_tag_lists(
        title="TI BTI", abstract="AB OAB", keywords="OT", headings="MH", authors="FAU AU CN", year="DP",
        journal="JT TA", volume="VI", issue="IP", pages="PG", issn="IS ISBN", pmid="PMID",
    ),
    ris_tags={"AD": "AD", "LA": "LA", "PT": "M3", "TA": "J2", "PMC": "C2", "PL": "CY", "PB": "PB", "FED": "A2"},
    prefix="PubMed ",
    refine_fields=_refine_pubmed,
)  # fmt: skip
WEB_OF_SCIENCE = Dialect(
    "Web of Science",
    r"PT [A-Z]\s*$",
    r"([A-Z][A-Z0-9])(?=\s|$)",
    "PT",
    build_tag_lists(
        title="TI", abstract="AB", keywords="DE ID", authors="AU", year="PY", journal="SO", doi="DI", kind="PT",
        volume="VL", issue="IS", pages="BP", last_page="EP", issn="SN EI BN", pmid="PM",
    ),
    last_tag="ER",
    list_tags=("AU", "AF", "CR", "C1", "BE"),
    ignored_tags=("FN", "VR", "EF"),
    ris_tags={"AR": "C7", "UT": "AN", "LA": "LA", "DT": "M3", "PU": "PB", "C1": "AD", "JI": "J2", "BE": "A2"},
    prefix="WoS ",
)  # fmt: skip
_OVID_NUMBER_PATTERN = r"<(?=\d+\.? ?>)"
OVID = Dialect(
    "Ovid",
    rf" *(?:{_OVID_NUMBER_PATTERN}.*\s+(?!TY)[A-Z]{{2}} {{1,2}}- |VN {{1,2}}- Ovid)",
    rf" ?([A-Z][A-Z0-9](?= {{1,2}}-(?:\s|$))|{_OVID_NUMBER_PATTERN})(?: {{1,2}}-|\d+\.? ?>)",
    "<",
    build_tag_lists(
        title="TI", abstract="AB", keywords="KW KF ID", headings="MH SH", authors="FA AU", year="YR", journal="JN",
        doi="DO DI", volume="VO", issue="IP", pages="PG", issn="IS IB", pmid="PM",
    ),
    list_tags=("MH", "SH", "AU", "FA", "KW"),
    ris_tags={"DB": "DB", "AN": "AN", "LG": "LA", "IN": "AD", "PB": "PB", "PT": "M3"},
    prefix="Ovid ",
    refine_fields=_refine_ovid,
)  # fmt: skip
_OVID_LONG_TAGS = replace(
    OVID,
    signature=rf"{_OVID_NUMBER_PATTERN}.*\s+[A-Z][A-Za-z /]+\n  ",
    tag_pattern=rf"([A-Z][A-Za-z /&-]*[A-Za-z](?= *\n )|{_OVID_NUMBER_PATTERN})(?:\d+\.? ?>)?",
    fields={
        "title": ["Title"], "abstract": ["Abstract"], "keywords": ["Keyword Heading", "Author Keywords", "Keyword"],
        "headings": ["MeSH Subject Headings", "Subject Headings", "Emtree Heading"],
        "authors": ["Authors Full Name", "Authors", "Author"], "year": ["Year of Publication"],
        "doi": ["Digital Object Identifier", "DOI"], "issn": ["ISSN"], "pmid": ["PMID"],
    },
    list_tags=("MeSH Subject Headings", "Subject Headings", "Emtree Heading", "Keyword Heading", "Author Keywords",
               "Authors Full Name"),
    ris_tags={"Database": "DB", "Accession Number": "AN", "Language": "LA", "Institution": "AD",
              "Publication Type": "M3"},
)  # fmt: skip
ENDNOTE = Dialect(
    "EndNote",
    r" *%0 [^\W\d]",
    r" ?%(\S)(?=\s|$)",
    "0",
    build_tag_lists(
        title="T", abstract="X", keywords="K", authors="A", year="D 8", journal="J B", doi="R", kind="0",
        volume="V", issue="N", pages="P", issn="@",
    ),
    list_tags=("K", "A"),
    ris_tags={"U": "UR", "Z": "N1", "G": "LA", "I": "PB", "C": "CY", "M": "AN", "+": "AD", "~": "DB", "F": "LB",
              "9": "M3", "W": "DP", "E": "A2", "<": "RN"},
    prefix="EndNote %",
    refine_fields=refine_reference_manager_fields,
)  # fmt: skip
REFWORKS = Dialect(
    "RefWorks",
    r"RT [A-Z][a-z]+[A-Za-z, /]*$",
    r"([A-Z][A-Z0-9]|PMID|PMCID)(?=\s|$)",
    "RT",
    build_tag_lists(
        title="T1", abstract="AB", keywords="K1", authors="A1", year="YR", journal="JF JO T2", doi="DO", kind="RT",
        volume="VO", issue="IS", pages="SP", last_page="OP", issn="SN", pmid="PMID",
    ),
    ris_tags={"UL": "UR", "NO": "N1", "LA": "LA", "PB": "PB", "PP": "CY", "AN": "AN", "AD": "AD", "DB": "DB",
              "A2": "A2"},
    prefix="RefWorks ",
    refine_fields=refine_reference_manager_fields,
)  # fmt: skip
DIALECTS = (RIS, _UNSPACED_RIS, PUBMED, WEB_OF_SCIENCE, OVID, _OVID_LONG_TAGS, ENDNOTE, REFWORKS)
