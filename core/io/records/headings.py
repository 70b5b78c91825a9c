"""Parse and format subject headings in the notations of PubMed, Ovid and Embase."""

import re
from functools import lru_cache

from core.retrieval.records import Heading

# MeSH's subheadings. They tell the heading "Stroke/therapy" from the keyword "Input/output".
_QUALIFIERS = frozenset(
    "abnormalities,administration & dosage,adverse effects,agonists,analogs & derivatives,analysis,"
    "anatomy & histology,antagonists & inhibitors,biosynthesis,blood,blood supply,cerebrospinal fluid,"
    "chemical synthesis,chemically induced,chemistry,classification,complications,congenital,cytology,deficiency,"
    "diagnosis,diagnostic imaging,diet therapy,drug effects,drug therapy,economics,education,embryology,enzymology,"
    "epidemiology,ethics,ethnology,etiology,genetics,growth & development,history,immunology,injuries,innervation,"
    "instrumentation,isolation & purification,legislation & jurisprudence,metabolism,methods,microbiology,mortality,"
    "nursing,organization & administration,parasitology,pathogenicity,pathology,pharmacokinetics,pharmacology,"
    "physiology,physiopathology,poisoning,prevention & control,psychology,radiation effects,radiotherapy,"
    "rehabilitation,secondary,standards,statistics & numerical data,supply & distribution,surgery,therapeutic use,"
    "therapy,toxicity,transmission,transplantation,trends,ultrastructure,urine,veterinary,virology".split(",")
)
_OVID_HEADING_PATTERN = re.compile(r"(.+?) ?/ ?\*?[a-z]{2}(?:, ?\*?[a-z]{2})* \[(.+)\]")
_EMTREE_TERM_PATTERN = re.compile(r"(?:[^,(]|\([^)]*\)|,(?! ))+")
_EMTREE_QUALIFIERS_PATTERN = re.compile(r"(.+?) \(([a-z ,]+)\)")
_CACHE_SIZE = 2**16  # a collection uses the same headings again and again


@lru_cache(_CACHE_SIZE)
def parse_heading(text: str) -> Heading:
    """Parse PubMed's "Stroke/*therapy/nursing" or Ovid's "*Stroke/th [Therapy]". A * marks a major topic."""
    is_major, text = "*" in text, text.replace("*", "").strip(" /")
    if match := _OVID_HEADING_PATTERN.fullmatch(text):
        return Heading(match[1], tuple(match[2].lower().split(", ")), is_major)
    heading_name, *qualifiers = text.split("/")
    while qualifiers and not qualifiers[0].strip().islower():
        heading_name += "/" + qualifiers.pop(0)
    return Heading(heading_name.strip(), tuple(map(str.strip, qualifiers)), is_major)


def format_heading(heading: Heading) -> str:
    """Format `heading` as "*Name/qualifier", with the * only for a major topic."""
    return ("*" if heading.major else "") + "/".join([heading.name, *heading.qualifiers])


def has_heading_syntax(keyword: str) -> bool:
    """Return whether `keyword` uses notation that only subject headings have."""
    if "/" not in keyword:
        return keyword.startswith("*")
    last_segment = keyword.rpartition("/")[2]
    return (
        keyword.startswith("*")
        or not last_segment
        or last_segment.lstrip("*") in _QUALIFIERS
        or bool(_OVID_HEADING_PATTERN.fullmatch(keyword))
    )


def parse_emtree(text: str, is_major: bool) -> list[Heading]:
    """Parse a cell of an Embase table, such as "stroke (drug therapy, prevention), 2,4 dinitrophenol"."""
    headings = []
    for term in filter(None, map(str.strip, _EMTREE_TERM_PATTERN.findall(text))):
        match = _EMTREE_QUALIFIERS_PATTERN.fullmatch(term)
        headings.append(
            Heading(match[1], tuple(match[2].split(", ")), is_major) if match else Heading(term, (), is_major)
        )
    return headings
