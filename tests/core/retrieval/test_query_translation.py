"""Translated queries match the counted records and follow each search engine's syntax."""

import contextlib
import io
import re
from copy import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from luqum.parser import parser as lucene_parser
from search_query.parser import parse as checked_parse

from core.project.retrieval.strategy_editing import set_text
from core.reporting.retrieval.query_notes import describe_query_notes
from core.reporting.retrieval.strategy_translation import translate_strategy
from core.retrieval.query.engines import ENGINES
from core.retrieval.query.translation import translate_query
from core.retrieval.records import Heading, Record
from core.retrieval.strategy.evaluation import evaluate_strategy
from core.retrieval.strategy.lines import parse_strategy
from core.retrieval.strategy.schema import Strategy
from core.retrieval.text.expression import FIELDS, Group, Near, Not, Subject, Words
from core.retrieval.text.index import SearchIndex
from core.retrieval.text.parser import parse_query, parse_term
from tests import simulated

VOCABULARY = (
    "hand hands hygiene rat rats rate randomised randomized pediatric paediatrics woman women near 19 図書館".split()
)
HEADINGS = [Heading("Hand Hygiene"), Heading("Wounds and Injuries", ("drug therapy",), True), Heading("Rats")]


def build_random_index(with_headings):
    rng = np.random.default_rng(with_headings)

    def generate_text(word_count):
        return "".join(word + rng.choice([" ", " ", "-", ". "]) for word in rng.choice(VOCABULARY, word_count))

    headings = [tuple(heading for heading in HEADINGS if with_headings and rng.random() < 0.3) for _ in range(60)]
    return SearchIndex(
        tuple(
            Record(generate_text(2), generate_text(5), (generate_text(1),), headings=record_headings)
            for record_headings in headings
        )
    )


INDEXES = [build_random_index(False), build_random_index(True)]
PHRASES = ["hand hygiene", "hand* rat*", "wom#n rate"]
WORD_TEXTS = st.sampled_from(
    ["hand", "hand*", "rat*", "rat?", "randomi?ed", "p?ediatric*", "wom#n", "*giene", "near", "19", "図書館", *PHRASES]
)
FIELD_SETS = st.sampled_from(
    [None, None, ("title",), ("title", "abstract"), FIELDS[:3], ("keywords",), ("headings",), FIELDS]
)
PROXIMITY_OPERANDS = st.builds(Words, WORD_TEXTS) | st.builds(
    Group, st.just("OR"), st.tuples(*[st.builds(Words, WORD_TEXTS)] * 2)
)
LEAVES = st.one_of(
    st.builds(Words, WORD_TEXTS, FIELD_SETS),
    st.builds(Near, PROXIMITY_OPERANDS, PROXIMITY_OPERANDS, st.integers(0, 3), st.booleans(), FIELD_SETS),
    st.sampled_from([Subject("Hand Hygiene", exploded=True), Subject("Wounds and Injuries", ("drug therapy",), True)]),
)
EXPRESSIONS = st.recursive(
    LEAVES,
    lambda children: (
        st.builds(Not, children)
        | st.builds(Group, st.sampled_from(["AND", "OR"]), st.lists(children, min_size=2, max_size=3).map(tuple))
    ),
    max_leaves=5,
)


@pytest.mark.parametrize("syntax", ENGINES)
@settings(max_examples=60, deadline=None)
@given(expression=EXPRESSIONS, index=st.sampled_from(INDEXES))
def test_translated_query_round_trips_to_the_same_records(syntax, expression, index):
    query = translate_query(expression, syntax, "", index)
    if query.text is None:
        assert query.notes
        return
    assert index.match_expression(parse_query(query.text, syntax).expression).tolist() == query.match_mask.tolist()
    has_difference = (query.match_mask != index.match_expression(expression)).any()
    assert has_difference == any("of these records and loses" in note for note in describe_query_notes(query.notes))
    assert not has_difference or (syntax != "plain" and len(query.notes) > 1)
    if syntax == "lucene":
        assert lucene_parser.parse(query.text)
    if syntax in ("pubmed", "wos"):
        with contextlib.redirect_stdout(io.StringIO()):
            assert checked_parse(query.text, platform=syntax)


@pytest.mark.parametrize(
    ("term", "syntax", "expected"),
    [
        ("randomi?ed", "pubmed", "randomi*ed[tiab]"),
        ("wom#n OR doctor?", "pubmed", "(woman[tiab] OR women[tiab] OR doctor[tiab] OR doctors[tiab])"),
        ("p?ediatric*", "pubmed", "(paediatric*[tiab] OR pediatric*[tiab])"),
        ("rat*", "pubmed", "(rat[tiab] OR rate*[tiab] OR rats*[tiab])"),
        ("(hand adj3 hygiene).ti.", "pubmed", '"hand hygiene"[ti:~2]'),
        ("exp *Rats/dt", "pubmed", '"Rats/drug therapy"[majr]'),
        ('"hand hygiene"[tiab:~2]', "ovid", "(hand adj3 hygiene).ti,ab,kf."),
        ('"Wounds and Injuries"[mh]', "ovid", 'exp "Wounds and Injuries"/'),
        (
            "hand[ti] AND english[la] AND 1990:1999[dp]",
            "scopus",
            "(TITLE({hand}) AND LANGUAGE(english) AND (PUBYEAR > 1989 AND PUBYEAR < 2000))",
        ),
        ("hand OR wom#n", "scopus", "TITLE-ABS-KEY({hand} OR wom?n)"),
        ("hand adj3 hygiene", "scopus", "TITLE-ABS-KEY(hand W/2 hygiene)"),
        ("hand OR randomi?ed", "wos", 'TS=("hand" OR randomi$ed)'),
        ('"hand* hygiene"', "lucene", '("hand hygiene" OR "hands hygiene")'),
        ("図書館 adj5 hand*", "cinii", "(図書館 AND hand*)"),
    ],
)
def test_translation_uses_engine_specific_syntax(term, syntax, expected):
    assert translate_query(parse_term(term), syntax, "", INDEXES[0]).text == expected


def test_scopus_query_includes_each_matched_hyphenation():
    index = SearchIndex([Record("Hand-hygiene"), Record("Hand hygiene")])
    assert (
        translate_query(parse_term("hand hygiene.ti."), "scopus", "", index).text
        == "TITLE({hand hygiene} OR {hand-hygiene})"
    )


def test_words_matched_in_headings_are_translated_to_a_field_with_headings():
    index = SearchIndex([Record("A heart attack", headings=(Heading("Myocardial Infarction"),)), Record("Soil")])
    query = translate_query(parse_term('"myocardial infarction"'), "pubmed", "", index)
    assert (query.text, query.match_mask.tolist()) == ('"myocardial infarction"[tw]', [True, False])


def test_pubmed_query_is_limited_to_256_wildcards_and_matches_the_same_records():
    stems = [
        f"stem{first_letter}{second_letter}"
        for first_letter in "abcdefghijklmnopqrst"
        for second_letter in "abcdefghijklmno"
    ]
    index = SearchIndex([Record(f"{stem}ing") for stem in stems] + [Record("other")])
    query = translate_query(parse_term(" OR ".join(f"{stem}*" for stem in stems)), "pubmed", "", index)
    assert query.text.count("*") == 256
    assert index.match_expression(parse_term(query.text)).sum() == 300


def test_base_query_is_translated_unless_already_in_target_syntax():
    def translate_with_base(base_query, syntax):
        return translate_query(parse_term("hand"), syntax, base_query, INDEXES[0]).text

    assert (
        translate_with_base("(nurs$ or exp Hospitals/).ti.", "pubmed")
        == '(nurs*[ti] OR "Hospitals"[mh]) AND hand[tiab]'
    )
    assert translate_with_base("smith[au] AND a[ti]", "pubmed") == "(smith[au] AND a[ti]) AND hand[tiab]"


def translate_by_line(text, syntax):
    retrieval = replace(set_text(simulated.make_judged_retrieval(INDEXES[1].records, [0] * 60, 0), text), syntax=syntax)
    return translate_strategy(evaluate_strategy(retrieval, INDEXES[1]), by_line=True)


def test_animal_filter_is_omitted_for_engines_without_headings():
    text = "hand*.ti.\nexp Animals/ not Humans/\n1 not 2\nremove duplicates from 3\nlimit 4 to yr=2000-Current"
    assert translate_by_line(text, "scopus").text == "#1 TITLE(hand*)\n#2 #1 AND PUBYEAR > 1999"
    assert translate_by_line(text, "wos").text == "#1 TI=(hand*)\n#2 #1 AND PY=(2000-2099)"
    assert "after NOT are left out" in describe_query_notes(translate_by_line(text, "wos").notes)[0]
    assert translate_by_line("Dermatitis, Contact/", "wos").text == '#1 TS=("Dermatitis") AND TS=("Contact")'


@pytest.mark.parametrize("operator", ["AND", "NOT", "OR"])
def test_untestable_subset_filter_is_translated_and_does_not_change_matches(operator):
    query = translate_by_line(f"#1 hand[ti]\n#2 #1 {operator} medline[sb]", "pubmed")
    assert query.text.endswith(f"{operator} medline[sb]")
    assert (
        translate_by_line(f"#1 hand[ti]\n#2 medline[sb]\n#3 #1 {operator} #2", "pubmed").match_mask.tolist()
        == query.match_mask.tolist()
    )
    assert query.match_mask.tolist() == INDEXES[1].match_expression(parse_term("hand[ti]")).tolist()


STRATEGY_TEXT = """1 exp Hand Hygiene/
2 (hand* adj2 hygiene).ti,ab.
3 rat$1.ti.
4 or/1-3 [Topic]
5 unused.ti.
6 (randomi?ed or wom#n).mp.
7 4 and 6
8 7 not rate.ti.
9 limit 8 to english language"""


@pytest.mark.parametrize("syntax", ENGINES)
def test_multiline_translation_matches_the_same_records_as_single_line(syntax):
    index = INDEXES[1]
    retrieval = replace(
        set_text(simulated.make_judged_retrieval(index.records, [0] * 60, 0), STRATEGY_TEXT), syntax=syntax
    )
    query = translate_strategy(evaluate_strategy(retrieval, index), by_line=True)
    assert 5 < query.match_mask.sum() < 55 and "\n" in query.text and ("unused" in query.text) == (syntax == "ovid")
    assert (
        index.match_expression(parse_strategy(Strategy(query.text, syntax)).final_expression).tolist()
        == query.match_mask.tolist()
    )
    if syntax == "ovid":
        assert query.text.split("\n") == [row.replace(" ", ". ", 1) for row in STRATEGY_TEXT.split("\n")]
    if syntax == "plain":
        assert re.findall(r"(?m)^[468]\. (.*)", query.text) == [
            "or/1-3 [Topic]",
            "4 AND 5",
            "limit 7 to english language",
        ]
