"""The capabilities of each search engine. docs/strategies.md names the help page behind each rule."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from core.retrieval.text.expression import FIELDS, Fields, Syntax
from core.retrieval.text.field_tags import TEXT_FIELDS


@dataclass(frozen=True)
class Engine:
    """The syntax and limits of a search engine."""

    name: str
    tags: Mapping[Fields, str]
    """The format template for each set of fields."""
    wildcards: Mapping[str, str] = field(default_factory=lambda: {"*": "*"})
    min_stem_length: int = 1
    """Letters needed before the first wildcard."""
    supports_inner_wildcards: bool = True
    supports_phrase_wildcards: bool = True
    max_wildcards: int | None = None
    max_terms: int | None = None
    max_proximity_gap: int = 255
    proximity: Literal["any", "pairs", "none"] = "any"
    """With "pairs", only between two whole words."""
    reference_template: str = "#{}"
    """The format of a line reference. Empty if the engine has no search history."""
    not_operator: str = "NOT"


_OVID_CODES = {"title": "ti", "abstract": "ab", "keywords": "kf", "headings": "hw"}
_FIELD_SUBSETS: list[Fields] = [
    tuple(search_field for bit, search_field in enumerate(FIELDS) if mask >> bit & 1) for mask in range(1, 16)
]
_OVID_TAGS = {fields: "{}." + ",".join(map(_OVID_CODES.__getitem__, fields)) + "." for fields in _FIELD_SUBSETS}
_OVID_WILDCARDS = {"*": "*", "?": "?", "#": "#"}

ENGINES: dict[Syntax, Engine] = {
    "plain": Engine("Plain", _OVID_TAGS | {FIELDS: "{}"}, _OVID_WILDCARDS, min_stem_length=0, reference_template="{}"),
    "pubmed": Engine(
        "PubMed",
        {("title",): "{}[ti]", ("keywords",): "{}[ot]", TEXT_FIELDS: "{}[tiab]", FIELDS: "{}[tw]"},
        min_stem_length=4,
        max_wildcards=256,
        proximity="pairs",
    ),
    "ovid": Engine(
        "Ovid",
        _OVID_TAGS | {FIELDS: "{}.mp."},
        _OVID_WILDCARDS,
        min_stem_length=2,
        max_proximity_gap=98,
        reference_template="{}",
    ),
    "scopus": Engine(
        "Scopus",
        {
            ("title",): "TITLE({})",
            ("abstract",): "ABS({})",
            ("keywords",): "AUTHKEY({})",
            ("headings",): "INDEXTERMS({})",
            ("title", "abstract"): "TITLE-ABS({})",
            ("keywords", "headings"): "KEY({})",
            FIELDS: "TITLE-ABS-KEY({})",
        },
        {"*": "*", "#": "?"},
        min_stem_length=0,
        not_operator="AND NOT",
    ),
    "wos": Engine(
        "Web of Science",
        {("title",): "TI=({})", ("abstract",): "AB=({})", ("keywords",): "AK=({})", TEXT_FIELDS: "TS=({})"},
        {"*": "*", "#": "?", "?": "$"},
        min_stem_length=3,
    ),
    "lucene": Engine(
        "Lucene",
        {(search_field,): search_field + ":{}" for search_field in FIELDS} | {FIELDS: "{}"},
        {"*": "*", "#": "?"},
        supports_phrase_wildcards=False,
        max_terms=1024,
        proximity="pairs",
        reference_template="",
    ),
    "cinii": Engine(
        "CiNii",
        {FIELDS: "{}"},
        supports_inner_wildcards=False,
        supports_phrase_wildcards=False,
        proximity="none",
        reference_template="",
    ),
}
