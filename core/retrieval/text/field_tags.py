"""The field tags of each search engine, mapped to the fields or restrictions that they select."""

from collections.abc import Iterable
from typing import Literal

from core.retrieval.text.expression import FIELDS, Fields, SearchField

SpecialTag = Literal[
    "exploded", "heading", "major exploded", "major", "type", "qualifier", "language", "years", "limit"
]
TagTarget = Fields | SpecialTag

TEXT_FIELDS: Fields = ("title", "abstract", "keywords")


def _build_tag_table(*entries: tuple[str, TagTarget]) -> dict[str, TagTarget]:
    return {tag_name: target for tag_names, target in entries for tag_name in tag_names.split("|")}


PUBMED_TAGS = _build_tag_table(
    ("ti|title", ("title",)),
    ("ab|abstract", ("abstract",)),
    ("tiab|title/abstract", TEXT_FIELDS),
    ("ot|other term", ("keywords",)),
    ("tw|text word|text words|all|all fields", FIELDS),
    ("mh|mesh|mesh terms|mesh term", "exploded"),
    ("mh:noexp|mesh:noexp|mesh terms:noexp", "heading"),
    ("majr|mesh major topic", "major exploded"),
    ("majr:noexp|mesh major topic:noexp", "major"),
    ("sh|subheading|mesh subheading|sh:noexp", "qualifier"),
    ("pt|ptyp|publication type|pt:noexp", "type"),
    ("la|lang|language", "language"),
    ("filter|sb", "limit"),
    ("dp|pdat|publication date|date - publication", "years"),
)
OVID_TAGS = _build_tag_table(
    ("ti|ot", ("title",)),
    ("ab", ("abstract",)),
    ("tw", ("title", "abstract")),
    ("kf|kw|id", ("keywords",)),
    ("hw", ("headings",)),
    ("mp|af", FIELDS),
    ("sh|de", "heading"),
    ("fs|xs", "qualifier"),
    ("pt", "type"),
    ("lg", "language"),
    ("yr", "years"),
)
SCOPUS_TAGS = _build_tag_table(
    ("title", ("title",)),
    ("abs", ("abstract",)),
    ("authkey", ("keywords",)),
    ("indexterms", ("headings",)),
    ("key", ("keywords", "headings")),
    ("title-abs", ("title", "abstract")),
    ("title-abs-key|all", FIELDS),
    ("language", "language"),
)
WOS_TAGS = _build_tag_table(
    ("ti", ("title",)),
    ("ab", ("abstract",)),
    ("ak", ("keywords",)),
    ("ts|all", TEXT_FIELDS),
    ("py", "years"),
    ("la", "language"),
)
LUCENE_TAGS: dict[str, TagTarget] = {field: (field,) for field in FIELDS}

QUALIFIERS = dict(
    entry.strip().split(" ", 1)
    for entry in """aa analogs & derivatives; ab abnormalities; ad administration & dosage; ae adverse effects;
    ag agonists; ah anatomy & histology; ai antagonists & inhibitors; an analysis; bi biosynthesis; bl blood;
    bs blood supply; cf cerebrospinal fluid; ch chemistry; ci chemically induced; cl classification; cn congenital;
    co complications; cs chemical synthesis; cy cytology; de drug effects; df deficiency; dg diagnostic imaging;
    dh diet therapy; di diagnosis; dt drug therapy; ec economics; ed education; eh ethnology; em embryology;
    en enzymology; ep epidemiology; es ethics; et etiology; gd growth & development; ge genetics; hi history;
    im immunology; in injuries; ip isolation & purification; ir innervation; is instrumentation;
    lj legislation & jurisprudence; me metabolism; mi microbiology; mo mortality; mt methods; nu nursing;
    og organization & administration; pa pathology; pc prevention & control; pd pharmacology; ph physiology;
    pk pharmacokinetics; po poisoning; pp physiopathology; ps parasitology; px psychology; py pathogenicity;
    re radiation effects; rh rehabilitation; rt radiotherapy; sc secondary; sd supply & distribution;
    sn statistics & numerical data; st standards; su surgery; td trends; th therapy; tm transmission; to toxicity;
    tr transplantation; tu therapeutic use; ul ultrastructure; ur urine; ve veterinary; vi virology""".split(";")
)
"""MeSH's qualifiers by their two-letter codes, which Ovid uses."""


def sort_fields(fields: Iterable[SearchField]) -> Fields:
    """Return the distinct `fields` in the canonical order of `FIELDS`."""
    field_set = set(fields)
    return tuple(field for field in FIELDS if field in field_set)


def normalise_qualifier(text: str) -> str:
    """Return the full lower-case name of a MeSH qualifier, given its name or two-letter code."""
    text = " ".join(text.lower().split()).replace(" and ", " & ")
    return QUALIFIERS.get(text, text)
