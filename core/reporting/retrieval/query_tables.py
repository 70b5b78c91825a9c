"""Queries and their results, as text and as a table."""

import math

from core.analysis.retrieval.decision import Decision
from core.analysis.retrieval.decision_query import Query
from core.common.messages import tr
from core.common.numbers import format_percent
from core.reporting.results import ResultTable, TableEntry, make_integer_entry, make_percent_entry
from core.reporting.retrieval.display_names import get_engine_names
from core.reporting.retrieval.query_notes import describe_query_notes
from core.retrieval.screening.rates import Rates
from core.retrieval.table.performance import Rate


def format_rate(rate: Rate) -> str:
    """Format `rate` as a percentage with its interval, or as a dash if it is NaN."""
    if math.isnan(rate.mean):
        return "–"
    return format_percent(rate.mean) + (
        "" if math.isnan(rate.lower) else f" [{format_percent(rate.lower)},\u00a0{format_percent(rate.upper)}]"
    )


def describe_query_results(record_count: int | None, rates: Rates | None) -> str:
    """Describe the number of retrieved records, recall and precision, as far as they are known."""
    sentences = [] if record_count is None else [tr("Records found: {count}.", count=f"{record_count:,}")]
    if rates:
        recall, precision = format_rate(rates.recall), format_rate(rates.precision)
        sentences.append(tr("Recall {recall}, precision {precision}.", recall=recall, precision=precision))
    return " ".join(sentences)


def build_queries_table(decision: Decision, exact_query: Query, short_query: Query | None) -> ResultTable:
    """Build the table of the exact query and the short query, if there is one."""

    def build_row(name: str, query: Query) -> list[TableEntry]:
        rates = (
            [make_percent_entry(query.rates.recall.mean), make_percent_entry(query.rates.precision.mean)]
            if query.rates
            else ["", ""]
        )
        record_count = "" if query.record_count is None else make_integer_entry(query.record_count)
        notes = " ".join(
            [describe_query_results(query.record_count, query.rates), *describe_query_notes(query.notes)]
        ).strip()
        return [name, make_integer_entry(query.clause_count), query.text or "", notes, record_count, *rates]

    syntax = get_engine_names()[decision.retrieval.syntax]
    headers = ["", tr("Clauses"), syntax, tr("Notes"), tr("Records"), tr("Recall"), tr("Precision")]
    return ResultTable(
        tr("Query"),
        headers,
        [build_row(tr("Exact"), exact_query), *([build_row(tr("Shorter"), short_query)] if short_query else [])],
    )
