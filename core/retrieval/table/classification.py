"""Classify records by terms, and count the judgements in each category."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.common.messages import InputError
from core.common.numbers import FloatArray, IntArray
from core.retrieval.retrieval_project import Collection
from core.retrieval.table.estimates import CategoryData
from core.retrieval.terms import TermSuggestion
from core.retrieval.text.expression import Expression, Words, get_alternatives, join_operands
from core.retrieval.text.index import SearchIndex
from core.retrieval.text.parser import parse_term

SUGGESTED_PRIOR_SD = 0.4
"""The prior SD of a suggested term's coefficient, whose mean the full-text model fitted to the judgements."""


@dataclass(frozen=True)
class ParsedTerm:
    """A term with its parsed expression."""

    text: str
    expression: Expression
    weight: float | None = None
    """The full-text model's log-odds, for a suggested term; 0 once the judgements behind it have changed."""


def parse_suggestion(suggestion: TermSuggestion) -> ParsedTerm:
    """Parse a suggestion into a term that joins its words with OR."""
    expression = join_operands("OR", [parse_term(word) for word in suggestion.words])
    return ParsedTerm(" OR ".join(suggestion.words), expression, suggestion.weight)


def parse_terms(collection: Collection, index: SearchIndex) -> tuple[list[ParsedTerm], dict[str, int | str]]:
    """Return the valid terms, and each term's hit count or error message.

    An edited term counts as suggested while it is an OR of words that includes a suggested word.
    """
    weights: dict[Words, float] = {}
    for suggestion in collection.suggestions.terms if collection.suggestions else ():
        weights |= dict.fromkeys(get_alternatives(parse_suggestion(suggestion).expression), suggestion.weight)
    terms: list[ParsedTerm] = []
    term_results: dict[str, int | str] = {}
    for term in collection.terms:
        text = term.text
        try:
            expression = parse_term(text)
            term_results[text] = int(index.match_expression(expression).sum())
        except InputError as error:
            term_results[text] = str(error)
            continue
        weight = next(
            (weights.pop(words) for words in get_alternatives(expression) if term.is_suggested and words in weights),
            None,
        )
        terms.append(ParsedTerm(text, expression, weight))
    return terms, term_results


def assign_categories(terms: Sequence[ParsedTerm], index: SearchIndex) -> IntArray:
    """Return each record's category: a bit mask of the terms that match it, with the first term highest."""
    categories = np.zeros(len(index.records), np.intp)
    for term in terms:
        categories = 2 * categories + index.match_expression(term.expression)
    return categories


def count_by_category(
    terms: Sequence[ParsedTerm],
    categories: IntArray,
    grades: IntArray,
    grade_values: FloatArray,
    held_out_categories: IntArray | None = None,
) -> CategoryData:
    """Count the judged records by category and grade, using `held_out_categories` for them if given."""
    category_count, is_judged = 2 ** len(terms), grades >= 0
    cells = np.bincount(
        (categories if held_out_categories is None else held_out_categories)[is_judged] * len(grade_values)
        + grades[is_judged],
        minlength=category_count * len(grade_values),
    )
    return CategoryData(
        tuple(term.text for term in terms),
        cells.reshape(category_count, -1).astype(float),
        grade_values,
        sizes=np.bincount(categories, minlength=category_count).astype(float),
        prior_mean=np.array([term.weight or 0.0 for term in terms]),
        prior_sd=np.array([SUGGESTED_PRIOR_SD if term.weight else 1.0 for term in terms]),
    )
