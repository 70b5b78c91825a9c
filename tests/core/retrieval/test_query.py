import itertools
import re
from copy import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analysis.retrieval.decision import compute_decision
from core.analysis.retrieval.decision_query import build_exact_query, build_short_query
from core.reporting.retrieval.query_notes import describe_query_notes
from core.retrieval.query import clauses
from core.retrieval.terms import Term
from tests import simulated

CLASSIFIER_NAMES = ["nudge", "reading room", "OR", "librar*", "図書館", "near"]
# Regular expression for a field-tagged word or group, following each engine's documentation.
FIELD_PATTERNS = {
    "pubmed": r'("[^"]*"|[^\s()]+)\[tiab\]',
    "scopus": r"TITLE-ABS-KEY(\([^()]*\))",
    "wos": r"TS=(\([^()]*\))",
    "ovid": r'(\([^()]*\)|"[^"]*"|[^\s()]+)\.ti,ab,kf\.',
}


def evaluate_query(query, syntax, names):
    """Return the mask of categories that `query` matches.

    Fails on constructs that search engines misinterpret: mixed operators in one group, and a leading NOT.
    """
    query = re.sub(r" (and|or|not) ", lambda operator: operator[0].upper(), re.sub("[{}]", '"', query))
    if syntax in FIELD_PATTERNS:
        assert re.sub(r"AND|OR|NOT|[()\s]", "", re.sub(FIELD_PATTERNS[syntax], "", query)) == ""
        query = re.sub(FIELD_PATTERNS[syntax], r"\1", query)
    assert ("NOT" in query.replace("AND NOT", "")) <= (syntax != "scopus")
    tokens = re.findall(r'"[^"]*"|[()]|AND NOT|[^\s()]+', query)[::-1]
    categories = np.arange(2 ** len(names))
    masks = {name: categories >> (len(names) - 1 - position) & 1 == 1 for position, name in enumerate(names)} | {
        "base": categories >= 0
    }

    def parse_operand():
        token = tokens.pop()
        assert token not in ("AND", "OR", "NOT", "AND NOT", "near" * (syntax != "plain"))
        if token != "(":
            return masks[token.strip('"')]
        value = parse_group()
        assert tokens.pop() == ")"
        return value

    def parse_group():
        value, operators = parse_operand(), set()
        while tokens and tokens[-1] != ")":
            operators.add(operator := tokens.pop())
            right_value = parse_operand()
            value = {
                "AND": value & right_value,
                "OR": value | right_value,
                "NOT": value & ~right_value,
                "AND NOT": value & ~right_value,
            }[operator]
        assert len(operators) < 2
        return value

    value = parse_group()
    assert not tokens
    return value


def build_decision(retrieve_mask, names, **settings):
    cells = [[0, 1] if is_retrieved else [1, 0] for is_retrieved in retrieve_mask]
    return compute_decision(simulated.make_table_retrieval(cells, names, source="known", **settings))


@pytest.mark.parametrize("syntax", ["plain", "pubmed", "ovid", "scopus", "wos", "lucene", "cinii"])
@given(data=st.data(), size=st.integers(1, 6), base=st.sampled_from(["", "base"]))
def test_a_query_parses_back_to_exactly_the_retrieved_categories(syntax, data, size, base):
    retrieve_mask = data.draw(st.lists(st.booleans(), min_size=2**size, max_size=2**size))
    decision = build_decision(
        retrieve_mask, CLASSIFIER_NAMES[:size], syntax=syntax, base_query=base, max_clause_count=2
    )
    full_query = build_exact_query(decision)
    assert full_query.retrieve_mask.tolist() == retrieve_mask
    for query in filter(None, [full_query, build_short_query(decision, full_query)]):
        if query.text is None:
            assert query.notes and (not query.retrieve_mask.any() or (query.retrieve_mask[0] and not base))
        else:
            assert evaluate_query(query.text, syntax, CLASSIFIER_NAMES[:size]).tolist() == query.retrieve_mask.tolist()


def test_exact_query_is_minimal_for_every_three_variable_function():
    cubes = [
        frozenset(
            category
            for category in range(8)
            if all(literal in (None, category >> bit & 1) for bit, literal in enumerate(literals))
        )
        for literals in itertools.product([0, 1, None], repeat=3)
    ]
    for truth_table in range(1, 256):
        minterms = {category for category in range(8) if truth_table >> category & 1}
        implicants = [cube for cube in cubes if cube <= minterms]
        min_clause_count = next(
            n
            for n in range(1, 9)
            if any(set().union(*cover) == minterms for cover in itertools.combinations(implicants, n))
        )
        assert (
            build_exact_query(build_decision([category in minterms for category in range(8)], "ABC")).clause_count
            == min_clause_count
        )


def test_greedy_cover_is_exact_and_notes_it_may_not_be_minimal(monkeypatch):
    monkeypatch.setattr(clauses, "_MAX_SOLVER_CELLS", 0)
    # These six categories form a cyclic cover with no essential prime implicant; the minimal cover has 3 clauses.
    retrieve_mask = [False, *[True] * 6, False]
    query = build_exact_query(build_decision(retrieve_mask, "ABC"))
    assert evaluate_query(query.text, "plain", "ABC").tolist() == retrieve_mask
    assert query.clause_count in (3, 4) and "shorter one may exist" in describe_query_notes(query.notes)[0]


def test_plain_queries_are_factored():
    assert build_exact_query(build_decision([0, 0, 1, 0], "AB")).text == "(A NOT B)"
    assert build_exact_query(build_decision([0, 0, 0, 0, 0, 1, 1, 1], "ABC")).text == "(A AND (B OR C))"


def test_a_name_with_operators_is_a_term_and_not_a_phrase():
    names = ['"reading room" OR loan*', "OR"]
    assert build_exact_query(build_decision([0, 0, 0, 1], names)).text == '(("reading room" OR loan*) AND "OR")'


def test_quotes_in_classifier_name_cannot_inject_query_syntax():
    assert build_exact_query(build_decision([0, 1], ['x" OR y[au] ('], syntax="pubmed")).text == '"x OR y au"[tiab]'


def test_short_query_retains_most_utility_and_reports_recall():
    cells = simulated.simulate_category_counts(10, document_count=20_000)
    decision = compute_decision(simulated.make_table_retrieval(cells, cost=0.3, base_query="base"))
    full_query = build_exact_query(decision)
    short_query, theta = build_short_query(decision, full_query), decision.analysis.estimates.theta
    assert len(short_query.text) < len(full_query.text) / 5
    match_mask = evaluate_query(short_query.text, "plain", "ABCDEFGHIJ")
    utility = theta[:, 1] - 0.3 * theta[:, 0]
    assert utility[match_mask].sum() > 0.9 * utility[decision.retrieve_mask].sum()
    assert short_query.rates.recall.mean == pytest.approx(theta[match_mask, 1].sum() / theta[:, 1].sum())


def test_a_plain_query_used_as_a_term_finds_the_retrieved_records():
    terms = ("nudge OR prompt", "remind* NOT default", "feedback", "NOT incentive")
    retrieval = simulated.make_judged_retrieval(*simulated.simulate_records(600), 300, terms=terms, cost=0.3)
    decision = compute_decision(retrieval)
    query_decision = compute_decision(
        replace(retrieval, collection=replace(retrieval.collection, terms=(Term(build_exact_query(decision).text),)))
    )
    assert len(decision.retrieved_records) > 20
    assert np.flatnonzero(query_decision.analysis.categories).tolist() == decision.retrieved_records.tolist()
