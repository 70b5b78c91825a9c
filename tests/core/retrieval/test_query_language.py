"""The query language, tested against explicit expected matches and a brute-force matcher independent of the index."""

import itertools
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.common.messages import InputError
from core.retrieval.records import Heading, Record
from core.retrieval.text import corpus
from core.retrieval.text.expression import Near, Words
from core.retrieval.text.index import SearchIndex
from core.retrieval.text.parser import parse_term

RECORDS = (
    Record(
        "Hand hygiene reminders for nurses",
        "A randomised trial of TNF-α in women.",
        ("clean care",),
        year="1999",
        headings=(Heading("Reminder Systems", major=True), Heading("Humans")),
        other=(("M3", "Journal Article\nRandomized Controlled Trial"), ("LA", "eng")),
    ),
    Record(
        "Hygiene of the hand in Sjögren's syndrome",
        "A randomized study of one woman’s behaviour — with TNF-alpha.",
        year="2015",
        headings=(Heading("Wounds and Injuries", ("drug therapy",)), Heading("Reminder Systems")),
        other=(("LA", "jpn"),),
    ),
    Record("Rats on one hand", "Hygiene rates in Sjogren disease.", ("hand", "hygiene"), year="2020"),
    Record("大学図書館の閲覧サービス", "利用者の調査"),
)


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        ("remind$", [0, 1]),
        ("remind$.tw.", [0]),
        ("randomi?ed", [0, 1]),
        ("behavio?r", [1]),
        ("wom#n", [0, 1]),
        ("rat$1", [2]),
        ("*giene", [0, 1, 2]),
        ('"random* stud*"', [1]),
        ("hand adj3 hygiene", [0, 1]),
        ("hand adj2 hygiene", [0]),
        ("hygiene adj hand", []),
        ("hygiene adj1 hand", [0]),
        ("((hand or foot) adj1 hygiene) adj3 nurse*", [0]),
        ('"hygiene hand"[tiab:~2]', [0, 1]),
        ('"hygiene hand"[ti:~1]', [0]),
        ("TITLE(hygiene PRE/2 hand)", [1]),
        ("TS=(hygiene NEAR/0 hand)", [0]),
        ("TS=(behavio$r OR wom?n nurses)", [0, 1]),
        ('"hand hygiene"~4', [0, 1]),
        ("hygiene.ti.", [0, 1]),
        ("(hygiene or nurses).ab", [2]),
        ("clean care.ti,ab.", []),
        ("clean care[tiab]", [0]),
        ("title:hand AND abstract:hygiene", [2]),
        ("systems[tiab]", []),
        ("systems[tw]", [0, 1]),
        ("exp Reminder Systems/", [0, 1]),
        ("*Reminder Systems/", [0]),
        ("Reminder/", []),
        ('exp "Wounds and Injuries"/dt, su', [1]),
        ('"Wounds and Injuries/surgery"[Mesh]', []),
        ("Reminder Systems[majr]", [0]),
        ("dt.fs.", [1]),
        ("randomized controlled trial.pt.", [0]),
        ("english[la] AND hand[ti]", [0, 2]),
        ('hand[ti] AND ("2010/01/01"[dp] : "2019/12/31"[dp])', [1]),
        ("sjogren", [1, 2]),
        ("sjögren", [1, 2]),
        ('"tnf alpha"', [0, 1]),
        ("TNF-α", [0, 1]),
        ("図書館\u3000調査", [3]),
        ("図書館 調査", [3]),
        ("nurses\u3000trial", [0]),
        ("図書*", [3]),
        ("rats OR nurses AND trial", [0, 2]),
        ("rats[ti] OR nurses[ti] AND trial[tiab]", [0]),
        ("TITLE(rats) OR TITLE(nurses) AND ABS(trial)", [0]),
    ],
)
def test_term_matches_expected_records(term, expected):
    assert np.flatnonzero(SearchIndex(RECORDS).match_expression(parse_term(term))).tolist() == expected


@pytest.mark.parametrize(
    ("term", "expected_text"),
    [
        ("smith.au.", "smith▶.au."),
        ("smith[au]", "smith▶[au]"),
        ("AFFIL(tokyo)", "▶AFFIL"),
        ("hand N3 hygiene", "▶N3"),
        ("'hand'/exp", "▶'hand'"),
        ("TI nurse", "▶TI"),
        ("a[ti] Filters: English", "▶Filters:"),
        ("hand -foot", "▶-foot"),
        ("hand, foot", "▶hand,"),
        ("hand^2", "▶hand^2"),
        ("hand * hygiene", "▶hand"),
        ("(a and b) adj3 c", "▶adj3"),
        ("a.ti. adj3 b.ab.", "▶adj3"),
        ("exp Hand", "▶exp"),
        ("Remind*/", "▶Remind"),
        ("#1 AND b", "▶#1"),
        (" adj2 ".join("a" * 40), "nest"),
    ],
)
def test_unsupported_syntax_error_marks_position(term, expected_text):
    with pytest.raises(InputError, match=re.escape(expected_text)):
        parse_term(term)


@given(
    st.lists(st.sampled_from([*'a1 ()[]{}"*?#$/.:~=図　', " or ", " adj2 ", ".ti.", "[mh]", "exp ", "TS="]), max_size=9)
)
def test_arbitrary_text_raises_only_input_error(tokens):
    try:
        match_mask = SearchIndex(RECORDS).match_expression(parse_term("".join(tokens)))
    except InputError:
        return
    assert match_mask.shape == (len(RECORDS),)


WORDS = st.sampled_from(["a", "ab", "abc", "abcd", "abcde", "b", "bcd"])
PATTERNS = st.sampled_from(["a", "ab", "abcd", "a*", "abcd*", "a?c*", "*cd", "ab#", "a*e", "b??"])


def matches_wildcard(pattern, word):
    return re.fullmatch(pattern.replace("?", ".?").replace("*", ".*").replace("#", "."), word)


@settings(max_examples=150)
@given(
    st.lists(st.lists(WORDS, max_size=6), min_size=6, max_size=6), PATTERNS, PATTERNS, st.integers(0, 2), st.booleans()
)
def test_wildcards_and_proximity_match_brute_force(texts, first_pattern, second_pattern, max_gap, is_ordered):
    records = [
        Record(" ".join(title), ", ".join(abstract).upper())
        for title, abstract in zip(texts[:3], texts[3:], strict=True)
    ]

    def has_word_pair(words, gap_limit, requires_order):
        word_pairs = (itertools.combinations if requires_order else itertools.permutations)(enumerate(words), 2)
        return any(
            matches_wildcard(first_pattern, first_word)
            and matches_wildcard(second_pattern, second_word)
            and abs(i - j) <= gap_limit + 1
            for (i, first_word), (j, second_word) in word_pairs
        )

    index = SearchIndex(records)
    match_mask = index.match_expression(Near(Words(first_pattern), Words(second_pattern), max_gap, is_ordered))
    assert match_mask.tolist() == [
        any(has_word_pair(words, max_gap, is_ordered) for words in texts[record_index::3]) for record_index in range(3)
    ]
    assert index.match_expression(Words(f"{first_pattern} {second_pattern}", ("abstract",))).tolist() == [
        has_word_pair(words, 0, True) for words in texts[3:]
    ]


def test_words_are_found_across_shards(monkeypatch):
    monkeypatch.setattr(corpus, "_SHARD_SIZE", 8)
    match_mask = SearchIndex(RECORDS * 3).match_expression(parse_term('"hygiene of the hand" OR rat*'))
    assert match_mask.tolist() == [False, True, True, False] * 3
