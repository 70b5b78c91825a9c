"""Query and search strategy options and output of `kakushin-batch decide`."""

import argparse
import dataclasses
from copy import replace
from pathlib import Path
from typing import Any

from core.cli import common
from core.cli.common import Options
from core.common import limits
from core.common.messages import InputError, sanitize_text
from core.io import file_io
from core.project.retrieval import strategy_editing
from core.retrieval.query.writer import format_plain_query
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.screening.rates import Rates
from core.retrieval.strategy.diagnosis import evaluate_terms, find_excluding_lines
from core.retrieval.strategy.evaluation import StrategyEvaluation, evaluate_strategy
lazy from core.analysis.retrieval.advisor import compute_evaluation, propose_strategy
lazy from core.analysis.retrieval.decision import get_index
lazy from core.analysis.retrieval.decision_query import Query
lazy from core.reporting.results import ResultTable
lazy from core.reporting.retrieval import strategy_tables
lazy from core.reporting.retrieval.line_notes import describe_line_notes
lazy from core.reporting.retrieval.query_notes import describe_query_notes
lazy from core.reporting.retrieval.strategy_translation import describe_translation, translate_strategy

_MAX_STRATEGY_BYTES = 20 * limits.MAX_STRATEGY_LENGTH


def _build_rates_json(rates: Rates | None) -> dict[str, Any]:
    return dataclasses.asdict(rates) if rates else {"recall": None, "precision": None}


def build_query_json(query: Query, full_query: Query) -> dict[str, Any]:
    """Return `query` as a JSON-serialisable dict, with its recall and precision relative to `full_query`."""
    query_rates, full_rates = query.rates, full_query.rates
    return {
        "query": query.text,
        "records": query.record_count,
        **_build_rates_json(query_rates),
        "recall_change": query_rates.recall.mean - full_rates.recall.mean if query_rates and full_rates else None,
        "precision_change": query_rates.precision.mean - full_rates.precision.mean
        if query_rates and full_rates
        else None,
        "notes": describe_query_notes(query.notes),
    }


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add --strategy and --suggest-strategy to `parser`."""
    group = parser.add_argument_group("strategy").add_mutually_exclusive_group()
    group.add_argument("--strategy", type=Path, metavar="FILE", help="a search strategy to test, in numbered lines")
    group.add_argument("--suggest-strategy", action="store_true", default=None, help="suggest one for this cost")


def apply_options(options: Options, retrieval: RetrievalProject) -> RetrievalProject:
    """Return `retrieval` with the strategy from `options`; raise one InputError that lists all invalid lines."""
    if not common.get_specified_options(options, "strategy", "suggest_strategy"):
        return retrieval
    if retrieval.source != "records":
        raise InputError("A strategy needs records, and this is a category table.")
    cost = strategy_editing.get_strategy_cost(retrieval) if options.cost is None else options.cost
    if options.suggest_strategy:
        if options.recall is not None:
            raise InputError("--suggest-strategy takes --cost, not --recall.")
        return replace(
            strategy_editing.set_strategy(retrieval, propose_strategy(retrieval.collection, cost)),
            cost=cost,
        )
    with file_io.open_for_reading(options.strategy, _MAX_STRATEGY_BYTES) as file:
        text = "\n".join(file_io.decode_text(file_io.read_bytes(file)).text.splitlines())
        retrieval = replace(strategy_editing.set_text(retrieval, text), cost=cost)
        lines = evaluate_strategy(retrieval, get_index(retrieval.collection)).lines
        if not lines:
            raise InputError("The strategy has no lines.")
        if errors := [
            f"Line {line_result.line.number}: {line_result.error}" for line_result in lines if line_result.error
        ]:
            raise InputError(" ".join(errors))
    return retrieval


def _evaluate_strategy(retrieval: RetrievalProject) -> StrategyEvaluation | None:
    has_strategy = retrieval.source == "records" and retrieval.collection.strategy.text.strip()
    return compute_evaluation(retrieval) if has_strategy else None


def build_json(retrieval: RetrievalProject) -> dict[str, Any]:
    """Return the strategy's evaluation under the key "strategy", or an empty dict if there is no strategy."""
    evaluation = _evaluate_strategy(retrieval)
    if evaluation is None:
        return {}
    single_line_query, multiline_query = (
        translate_strategy(evaluation, by_line=False),
        translate_strategy(evaluation, by_line=True),
    )
    lines = [
        {
            "number": line_result.line.number,
            "text": line_result.line.source.text,
            "hits": line_result.hit_count,
            "relevant_hits": line_result.relevant_hit_count,
            "notes": [line_result.error] if line_result.error else describe_line_notes(line_result),
        }
        for line_result in evaluation.lines
    ]
    blocks = [
        {
            "name": strategy_tables.format_block_name(block_result),
            "line": block_result.block.line.number,
            "hits": int(block_result.match_mask.sum()),
            "keep": block_result.reduces_loss,
        }
        for block_result in evaluation.blocks
    ]
    redundant_terms = [
        {"line": term_result.line_number, "term": format_plain_query(term_result.term)}
        for term_result in evaluate_terms(evaluation)
        if not term_result.unique_count
    ]
    notes = [notice.text for notice in strategy_tables.iter_notices(evaluation)] + (
        describe_query_notes(single_line_query.notes) if single_line_query else []
    )
    strategy = {
        "text": retrieval.collection.strategy.text,
        "syntax": evaluation.parsed_strategy.syntax,
        "lines": lines,
        "blocks": blocks,
        "retrieved": None
        if evaluation.retrieved_mask is None
        else (evaluation.retrieved_mask.nonzero()[0] + 1).tolist(),
        "missed": (evaluation.missed_indices + 1).tolist(),
        "lost_at": find_excluding_lines(evaluation),
        "idle_terms": redundant_terms,
        **_build_rates_json(evaluation.rates),
        "query": single_line_query and single_line_query.text,
        "query_lines": multiline_query and multiline_query.text,
        "query_finds": single_line_query
        and {
            "records": int(single_line_query.match_mask.sum()),
            **_build_rates_json(evaluation.estimate_rates(single_line_query.match_mask)),
        },
        "notes": notes,
    }
    return {"strategy": strategy}


def format_text(retrieval: RetrievalProject) -> str:
    """Format the strategy's evaluation as text to append to the output, or "" if there is no strategy."""
    evaluation = _evaluate_strategy(retrieval)
    if evaluation is None:
        return ""
    line_table, term_table = (
        strategy_tables.build_lines_table(evaluation),
        strategy_tables.build_terms_table(evaluation),
    )
    result_tables = [
        ResultTable(
            line_table.title,
            [*line_table.headers[:1], *line_table.headers[2:4]],
            [[row[0], *row[2:4]] for row in line_table.rows],
        ),
        *(
            table(evaluation)
            for table in (
                strategy_tables.build_summary_table,
                strategy_tables.build_blocks_table,
                strategy_tables.build_missed_table,
            )
        ),
        ResultTable(term_table.title, term_table.headers, [row for row in term_table.rows if row[-1]]),
    ]
    text_blocks = [f"{table.title}\n{common.format_table(table)}" for table in result_tables if table.rows]
    notes = [f"Line {row[0]}: {row[-1]}" for row in line_table.rows if row[-1]]
    notes += [notice.text for notice in strategy_tables.iter_notices(evaluation)]
    if query := translate_strategy(evaluation, by_line=True):
        notes = [*(query.text or "").split("\n"), "", *describe_translation(query, evaluation), *notes]
    return "\n\n".join(["", *text_blocks, "\n".join(map(sanitize_text, notes))])
