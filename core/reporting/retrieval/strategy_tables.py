"""Result tables and notices for an evaluated strategy."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from core.common.messages import Notice, format_excerpt, tr
from core.common.numbers import BoolArray, format_rounded
from core.reporting.results import FormattedNumber, ResultTable, TableEntry, make_integer_entry
from core.reporting.retrieval.line_notes import describe_line_notes
from core.reporting.retrieval.tables import build_rate_row
from core.retrieval.query.writer import format_plain_query
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.strategy.candidates import Candidate
from core.retrieval.strategy.diagnosis import evaluate_terms, find_excluding_lines
from core.retrieval.strategy.evaluation import BlockResult, StrategyEvaluation
from core.retrieval.table.performance import Rate
from core.retrieval.text.expression import Leaf, replace_fields

_MAX_TITLE_LENGTH = 300
_MAX_NAME_LENGTH = 20


def _format_signed_count(count: int) -> FormattedNumber:
    return FormattedNumber(float(count), f"{count:+,}".replace("-", "−") if count else "0")


def build_lines_table(evaluation: StrategyEvaluation) -> ResultTable:
    """Build the table of each line's hits, relevant hits and notes."""
    rows: list[list[TableEntry]] = [
        [
            str(line_result.line.number),
            line_result.line.source.text,
            *(
                "" if count is None else make_integer_entry(count)
                for count in (line_result.hit_count, line_result.relevant_hit_count)
            ),
            " ".join([line_result.error, *describe_line_notes(line_result)]).strip(),
        ]
        for line_result in evaluation.lines
    ]
    return ResultTable(tr("Strategy"), [tr("Line"), tr("Search"), tr("Hits"), tr("Relevant"), tr("Notes")], rows)


def _build_optional_rate_row(name: str, rate: Rate | None) -> list[TableEntry]:
    if rate is None or math.isnan(rate.mean):
        return [name, "–", ""]
    return build_rate_row(name, rate)


def build_summary_table(evaluation: StrategyEvaluation) -> ResultTable:
    """Build the table of the strategy's retrieved counts, recall and precision."""

    def format_retrieved_count(subset_mask: BoolArray) -> str:
        if evaluation.retrieved_mask is None:
            return "–"
        return tr(
            "{part} of {whole}",
            part=f"{(evaluation.retrieved_mask & subset_mask).sum():,}",
            whole=f"{subset_mask.sum():,}",
        )

    rates = evaluation.rates
    rows: list[list[TableEntry]] = [
        [tr("Records retrieved"), format_retrieved_count(np.ones_like(evaluation.relevant_mask)), ""],
        [tr("Known relevant found"), format_retrieved_count(evaluation.relevant_mask), ""],
        _build_optional_rate_row(tr("Recall, estimated from the random sample"), rates.recall if rates else None),
        _build_optional_rate_row(tr("Precision, estimated from the random sample"), rates.precision if rates else None),
    ]
    return ResultTable(tr("What the strategy finds"), ["", tr("Value"), tr("95% interval")], rows)


def format_block_name(block_result: BlockResult) -> str:
    """Return the block's name, prefixed with NOT if it excludes records."""
    return f"NOT {block_result.block.name}" if block_result.block.is_exclusion else block_result.block.name


def _format_recommendation(block_result: BlockResult, evaluation: StrategyEvaluation) -> str:
    if (
        block_result.retrieved_if_dropped is not None
        and (block_result.retrieved_if_dropped == evaluation.retrieved_mask).all()
    ):
        return tr("No effect")
    if len(evaluation.blocks) == 1:
        return tr("Only block")
    if block_result.reduces_loss is None:
        return tr("Unclear") if block_result.retrieved_if_dropped is not None and evaluation.sample.is_usable else ""
    return tr("Keep") if block_result.reduces_loss else tr("Drop")


def build_blocks_table(evaluation: StrategyEvaluation) -> ResultTable:
    """Build the table of each block's recommendation and the effect of dropping it."""
    rows = []
    for block_result in evaluation.blocks:
        assert evaluation.retrieved_mask is not None
        row: list[TableEntry] = [
            format_block_name(block_result),
            _format_recommendation(block_result, evaluation),
            str(block_result.block.line.number),
        ]
        if block_result.retrieved_if_dropped is None:
            row += ["", ""]
        else:
            match_difference = block_result.retrieved_if_dropped.astype(int) - evaluation.retrieved_mask
            row += [
                _format_signed_count(int(match_difference.sum())),
                _format_signed_count(int(match_difference[evaluation.relevant_mask].sum())),
            ]
        rows.append(row)
    headers = [
        tr("Block"),
        f"c = {format_rounded(evaluation.retrieval.cost)}",
        tr("Line"),
        tr("If dropped"),
        tr("Relevant"),
    ]
    return ResultTable(tr("Blocks"), headers, rows)


def build_missed_table(evaluation: StrategyEvaluation) -> ResultTable:
    """Build the table of missed relevant records, with the lines that exclude each."""
    records = evaluation.retrieval.collection.records
    rows: list[list[TableEntry]] = [
        [
            make_integer_entry(position + 1),
            ", ".join(map(str, line_numbers)),
            format_excerpt(records[position].title or records[position].abstract, _MAX_TITLE_LENGTH),
        ]
        for position, line_numbers in zip(
            evaluation.missed_indices.tolist(), find_excluding_lines(evaluation), strict=True
        )
    ]
    headers = [tr("Record"), tr("Lost at line"), tr("Title")]
    return ResultTable(tr("Missed records"), headers, rows, window_headers={1: tr("Excluding line")})


def _describe_no_hits(term: Leaf, evaluation: StrategyEvaluation) -> str:
    return tr("Not testable") if evaluation.index.metadata.get_caveat(term) else tr("No hits")


def build_terms_table(evaluation: StrategyEvaluation) -> ResultTable:
    """Build the table of each term's hits and unique contribution."""
    rows: list[list[TableEntry]] = [
        [
            format_plain_query(replace_fields(term_result.term, None)),
            str(term_result.line_number),
            *map(
                make_integer_entry, (term_result.hit_count, term_result.unique_count, term_result.unique_relevant_count)
            ),
            ""
            if term_result.unique_count
            else tr("Redundant")
            if term_result.hit_count
            else _describe_no_hits(term_result.term, evaluation),
        ]
        for term_result in evaluate_terms(evaluation)
    ]
    headers = [tr("Term"), tr("Line"), tr("Hits"), tr("Only by it"), tr("Relevant"), ""]
    return ResultTable(tr("Terms"), headers, rows, window_headers={3: tr("Unique hits")})


def build_candidates_table(evaluation: StrategyEvaluation, candidates: Sequence[Candidate]) -> ResultTable:
    """Build the table of candidate terms and the records that each would add."""
    rows: list[list[TableEntry]] = [
        [
            candidate.label,
            format_excerpt(format_block_name(evaluation.blocks[candidate.block_index]), _MAX_NAME_LENGTH),
            _format_signed_count(candidate.added_count),
            _format_signed_count(candidate.known_relevant_count),
            FormattedNumber(
                candidate.expected_relevant_count,
                f"+{candidate.expected_relevant_count:,.1f}"
                if candidate.expected_relevant_count < 10
                else f"+{candidate.expected_relevant_count:,.0f}",
            ),
        ]
        for candidate in candidates
    ]
    return ResultTable(
        tr("Candidates"),
        [tr("Term"), tr("Block"), tr("Added hits"), tr("Known relevant"), tr("Expected relevant")],
        rows,
    )


def iter_notices(evaluation: StrategyEvaluation) -> Iterator[Notice[RetrievalProject]]:
    """Yield warnings about invalid lines, a missing sample, the recall target and held-out records."""
    if invalid_lines := [line_result for line_result in evaluation.lines if line_result.error]:
        text = tr("Line {number}: {problem}", number=invalid_lines[0].line.number, problem=invalid_lines[0].error)
        if len(invalid_lines) > 1:
            line_numbers = ", ".join(str(line_result.line.number) for line_result in invalid_lines[1:])
            text += " " + tr("Other lines that cannot be read: {numbers}.", numbers=format_excerpt(line_numbers, 80))
        yield Notice("strategy-line", text)
    if evaluation.retrieved_mask is None:
        return
    if not evaluation.sample.is_usable:
        yield Notice("strategy-sample", tr("Recall and precision need a random sample of judged records."))
    if evaluation.retrieval.recall_target is not None:
        text = tr(
            "Keep and Drop use c = {cost}, which the recall target of the Categories page chose. "
            "Type a cost to replace it.",
            cost=format_rounded(evaluation.retrieval.cost),
        )
        yield Notice("strategy-target", text)
    if evaluation.pruned.any():
        text = tr(
            "Terms without a relevant hit seem to have been deleted, so the known records overstate recall. The "
            "estimate counts a record as missed if its terms find no other relevant record ({count}). "
            "Judge more records at random to narrow it.",
            count=int(evaluation.pruned.sum()),
        )
        yield Notice("strategy-pruned", text)
    if fitted_count := evaluation.overfitted_count - int(evaluation.pruned.sum()):
        text = tr(
            "The strategy was fitted to the judgements. So that they do not flatter it, its recall counts as missed "
            "the sampled records that it found only by that fitting ({count}). New judgements count in full.",
            count=fitted_count,
        )
        yield Notice("strategy-fitted", text)
