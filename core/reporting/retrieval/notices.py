"""User-facing warnings about a retrieval decision."""

from collections.abc import Iterator
from functools import partial

from core.analysis.retrieval.decision import Decision
from core.common.messages import CommandFix, EditFix, Notice, tr
from core.common.numbers import Cell, get_count_error, get_probability_error
from core.project.retrieval import editing
from core.reporting.retrieval.label_check import describe_label_check
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.screening.sampling import MIN_SAMPLE_SIZE

_MIN_RELEVANT_COUNT = 5  # with fewer, the interval of recall spans more than half its range


def format_cell_name(category: int, grade: int | None = None) -> str:
    """Format a cell's name as in Table 5.2 (S₁₂), with a comma if `category` has two or more digits."""
    comma = "," if len(str(category)) > 1 else ""
    digits = str(category) if grade is None else f"{category}{comma}{grade}"
    return "S" + digits.translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def get_cell_error(retrieval: RetrievalProject, cell: Cell) -> str | None:
    """Return why `cell` is not a valid probability or count for the data source, or None."""
    return get_probability_error(cell) if retrieval.source == "known" else get_count_error(cell)


def iter_notices(decision: Decision) -> Iterator[Notice[RetrievalProject]]:
    """Yield warnings about invalid cells, missing data and classifiers that do not reduce the loss."""
    retrieval, analysis = decision.retrieval, decision.analysis
    cells = analysis.estimates.data.cells
    if analysis.invalid_cells:
        category, grade = analysis.invalid_cells[0]
        input_cells = retrieval.table.theta if retrieval.source == "known" else retrieval.table.counts
        text = tr("{cell} counts as 0.", cell=format_cell_name(category, grade))
        text += f" {get_cell_error(retrieval, input_cells[category][grade])}"
        if len(analysis.invalid_cells) > 1:
            text += " " + tr("Other cells with mistakes: {count}.", count=len(analysis.invalid_cells) - 1)
        yield Notice("cells", text)
    if retrieval.source == "records":
        yield from _iter_record_notices(decision)
    elif not cells.any():
        yield Notice("empty", tr("The table is empty. Type or paste numbers into it, or open a table from a file."))
    elif not cells[:, 0].any():
        yield Notice("all-relevant", tr("No document has the lowest grade, which is the one that means irrelevant."))
    elif retrieval.source == "known" and abs(cells.sum() - 1) > 1e-6:
        text = tr(
            "θ adds up to {total}, not 1. The decisions hold, since only ratios matter.", total=f"{cells.sum():.7g}"
        )
        yield Notice("sum", text)
    if (
        cells[:, 0].any()
        and cells[:, 1:].any()
        and retrieval.classifiers
        and not decision.performance.is_better_than_baselines
    ):
        metrics = decision.performance
        if metrics.retrieve_all_loss <= metrics.retrieve_none_loss:
            yield Notice("useless", tr("At this cost, the classifiers do no better than reading everything."))
        else:
            yield Notice("useless", tr("At this cost, the classifiers do no better than reading nothing."))


def _iter_record_notices(decision: Decision) -> Iterator[Notice[RetrievalProject]]:
    collection = decision.retrieval.collection
    if not collection.records:
        yield Notice("no-records", tr("Import records exported from a database to begin."))
        return
    for term, term_result in decision.analysis.term_results.items():
        if isinstance(term_result, str):
            yield Notice(
                "term",
                tr("Term {number} is left out.", number=collection.term_texts.index(term) + 1) + " " + term_result,
            )
            break
    yield from _iter_sample_notices(decision)
    categories, sample = decision.analysis.categories, decision.analysis.sample
    assert categories is not None and sample
    if reassigned_count := int(
        ((decision.analysis.held_out_categories != categories) & (sample.usable_grades > 0)).sum()
    ):
        text = tr(
            "The table shows adjusted counts. The terms were chosen with the sample in view, so the relevant records "
            "that they find only for that reason ({count}) are moved to the category without those terms.",
            count=reassigned_count,
        )
        yield Notice("fitted", text)
    if not collection.terms:
        yield Notice("no-terms", tr("Add a search term, or have terms suggested from the judgements."))


def _iter_sample_notices(decision: Decision) -> Iterator[Notice[RetrievalProject]]:
    collection, sample = decision.retrieval.collection, decision.analysis.sample
    assert sample
    for index, reason in decision.analysis.non_random_reasons.items():
        label_set = collection.label_sets[index]
        if reason and not sample.is_usable:
            yield Notice("not-random", describe_label_check(label_set, reason))
        elif not reason and label_set.stop - label_set.start >= max(sample.size, MIN_SAMPLE_SIZE):
            question = tr(
                "Were the {count} imported judgements drawn at random, with no known papers added? "
                "Only then can they give recall and precision.",
                count=f"{label_set.stop - label_set.start:,}",
            )
            confirm_edit = EditFix(partial(editing.set_selection_method, index=index, selection_method="random"), index)
            yield Notice("how-chosen", question, tr("Yes, at random"), confirm_edit)
            reject_edit = EditFix(partial(editing.set_selection_method, index=index, selection_method="picked"), index)
            rejection_text = tr("If not, they still teach the ranking and the suggested terms.")
            yield Notice("not-chosen-at-random", rejection_text, tr("No, or not sure"), reject_edit)
            return  # the answer decides whether a sample is lacking
    if sample.size >= MIN_SAMPLE_SIZE and not sample.is_census:
        if sample.relevant_count < _MIN_RELEVANT_COUNT:
            text = tr("Relevant records in the random sample: {count}. Judge more of it.", count=sample.relevant_count)
            yield Notice("few", text, tr("Judge more"), CommandFix("judge-sample"))
    elif not sample.is_usable:
        text = tr("Decisions, recall and precision need a random sample. Until there is one, only counts are shown.")
        yield Notice("no-sample", text, tr("Judge a sample"), CommandFix("judge-sample"))
