"""Edits of a `RetrievalProject`. Each returns a new instance and preserves every count."""

import math
import time
from collections.abc import Iterable, Mapping, Sequence
from copy import replace
from decimal import Decimal
from typing import TypedDict, Unpack

import numpy as np

from core.common import limits
from core.common.messages import tr
from core.common.naming import validate_new_name
from core.common.numbers import Cell, format_exact
from core.retrieval.duplicates.history import MergeHistory
from core.retrieval.eligibility import Criterion, ReportDetails
from core.retrieval.judgement_log import (
    UNJUDGED,
    Judgement,
    JudgementLog,
    LabelSet,
    LaterImport,
    Origin,
    SelectionMethod,
)
from core.retrieval.records import Record
from core.retrieval.retrieval_project import (
    Cells,
    Collection,
    Grade,
    RecordSource,
    RetrievalProject,
    require_grade_count,
)
from core.retrieval.strategy.schema import Strategy
from core.retrieval.table.classification import parse_suggestion
from core.retrieval.table.pooling import build_membership_matrix
from core.retrieval.team import Review, Team
from core.retrieval.terms import SuggestionSet, Term


class _CollectionChanges(TypedDict, total=False):
    records: tuple[Record, ...]
    terms: tuple[Term, ...]
    suggestions: SuggestionSet | None
    seed: int
    sample_size: int
    is_example: bool
    label_sets: tuple[LabelSet, ...]
    sources: tuple[RecordSource, ...]
    merged_positions: tuple[int, ...]
    strategy: Strategy
    later_imports: tuple[LaterImport, ...]
    survivor_ids: tuple[int, ...]
    team: Team
    merge_history: MergeHistory
    reports: tuple[ReportDetails, ...]


class _ScreeningChanges(TypedDict, total=False):
    seed_query: str
    cost: float
    recall: float
    reports_not_retrieved: int
    reports_excluded: int | None
    report_reasons: tuple[tuple[str, int], ...]
    studies: int | None
    criteria: tuple[Criterion, ...]
    combine_updates: bool


class AnnotationChanges(TypedDict, total=False):
    """The texts of a judgement that an edit may replace."""

    note: str
    reason: str


def set_cells(retrieval: RetrievalProject, cells: Mapping[tuple[int, int], Cell]) -> RetrievalProject:
    """Set θ or r, whichever is in use, by (category, grade)."""
    field = "theta" if retrieval.source == "known" else "counts"
    rows = list(getattr(retrieval.table, field))
    for (category, grade), cell in cells.items():
        rows[category] = (*rows[category][:grade], cell, *rows[category][grade + 1 :])
    return replace(retrieval, table=replace(retrieval.table, is_example=False, **{field: tuple(rows)}))


def update_collection(
    retrieval: RetrievalProject, log: JudgementLog | None = None, **field_values: Unpack[_CollectionChanges]
) -> RetrievalProject:
    """Replace the collection's fields named in `field_values`, and its `log` if given."""
    old_collection, collection = retrieval.collection, replace(retrieval.collection, **field_values)
    if old_collection.log and len(collection.records) > len(old_collection.records):
        later_import = LaterImport(len(old_collection.records), len(old_collection.log))
        collection = replace(collection, later_imports=(*old_collection.later_imports, later_import))
    return replace(retrieval, collection=collection if log is None else _replace_log(collection, log))


def update_screening(retrieval: RetrievalProject, **field_values: Unpack[_ScreeningChanges]) -> RetrievalProject:
    """Replace the screening settings named in `field_values`."""
    return replace(retrieval, screening=replace(retrieval.screening, **field_values))


def add_cells(first: Cell, second: Cell) -> Cell:
    """Add two cells in decimal arithmetic. Invalid cells are joined as text, for the user to correct."""
    if first == "" or second == "":
        return second if first == "" else first
    if isinstance(first, str) or isinstance(second, str) or min(first, second) < 0:
        return f"{format_exact(first)} + {format_exact(second)}"
    return float(Decimal(repr(first)) + Decimal(repr(second)))


def _edit_term_text(collection: Collection, index: int, text: str) -> Term:
    """Return term `index` with a new `text`. The old text is kept if the judgements may have prompted the edit."""
    term = collection.terms[index]
    if text == term.text or not (collection.grades > 0).any():
        return replace(term, text=text)
    return replace(term, text=text, former_texts=tuple(dict.fromkeys((*term.former_texts, term.text))))


def _remap_classifiers(
    retrieval: RetrievalProject, classifier_names: Sequence[str], source_indices: Sequence[int | None]
) -> RetrievalProject:
    """Set the classifiers to `classifier_names`, and regroup the cells.

    `source_indices` gives each classifier's previous index, or None for a new one, whose documents all fall under ×.
    """
    if retrieval.source == "records":
        terms = (
            Term(classifier_name)
            if source_index is None
            else _edit_term_text(retrieval.collection, source_index, classifier_name)
            for classifier_name, source_index in zip(classifier_names, source_indices, strict=True)
        )
        return update_collection(retrieval, terms=tuple(terms))
    limits.check_limit(len(classifier_names), limits.MAX_CLASSIFIERS, tr("classifiers"))
    table = retrieval.table
    old_membership = build_membership_matrix(len(table.classifiers))
    new_category = np.zeros(len(old_membership), int)
    for source_index in source_indices:
        new_category *= 2
        if source_index is not None:
            new_category += old_membership[:, source_index]

    def remap_cells(cells: Cells) -> Cells:
        rows: list[tuple[Cell, ...]] = [("",) * len(retrieval.grades)] * 2 ** len(classifier_names)
        for row, category in zip(cells, new_category, strict=True):
            rows[category] = tuple(map(add_cells, rows[category], row, strict=True))
        return tuple(rows)

    new_table = replace(
        table, classifiers=tuple(classifier_names), counts=remap_cells(table.counts), theta=remap_cells(table.theta)
    )
    return replace(retrieval, table=new_table)


def add_classifier(retrieval: RetrievalProject, classifier_name: str) -> RetrievalProject:
    """Append a classifier called `classifier_name`, under which all documents are ×."""
    classifier_names = retrieval.classifiers
    return _remap_classifiers(
        retrieval,
        [*classifier_names, validate_new_name(classifier_name, classifier_names)],
        [*range(len(classifier_names)), None],
    )


def rename_classifier(retrieval: RetrievalProject, index: int, new_name: str) -> RetrievalProject:
    """Rename the classifier at `index`."""
    classifier_names = list(retrieval.classifiers)
    classifier_names[index] = validate_new_name(new_name, classifier_names[:index] + classifier_names[index + 1 :])
    return _remap_classifiers(retrieval, classifier_names, range(len(classifier_names)))


def arrange_classifiers(retrieval: RetrievalProject, order: Sequence[int]) -> RetrievalProject:
    """Keep the classifiers at the indices `order`, merging categories that differed only in a removed one."""
    return _remap_classifiers(retrieval, [retrieval.classifiers[index] for index in order], order)


def _has_default_values(grades: Sequence[Grade]) -> bool:
    max_grade = len(grades) - 1
    return all(math.isclose(grade.value, rank / max_grade, abs_tol=1e-9) for rank, grade in enumerate(grades))


def _remap_grades(retrieval: RetrievalProject, grades: Sequence[Grade], new_indices: Sequence[int]) -> RetrievalProject:
    """Set `grades`, moving each old grade to its entry in `new_indices`. Default values k/q stay the default."""
    require_grade_count(len(grades))
    if _has_default_values(retrieval.grades):
        grade_values = [rank / (len(grades) - 1) for rank in range(len(grades))]
    else:
        grade_values = [0.0, *(grade.value for grade in grades[1:])]

    def remap_row(row: tuple[Cell, ...]) -> tuple[Cell, ...]:
        cells: list[Cell] = [""] * len(grades)
        for cell, new_index in zip(row, new_indices, strict=True):
            cells[new_index] = add_cells(cells[new_index], cell)
        return tuple(cells)

    table, collection = retrieval.table, retrieval.collection
    new_grade = dict(enumerate(new_indices)) | {UNJUDGED: UNJUDGED}

    def remap_log(log: JudgementLog) -> JudgementLog:
        return JudgementLog(replace(judgement, grade=new_grade[judgement.grade]) for judgement in log)

    def remap_reviews(reviews: Iterable[Review]) -> tuple[Review, ...]:
        return tuple(
            replace(review, log=remap_log(review.log)) if review.stage == "screening" else review for review in reviews
        )

    team = collection.team
    team = replace(team, reviews=remap_reviews(team.reviews), resolutions=remap_reviews(team.resolutions))
    return replace(
        retrieval,
        grades=tuple(Grade(grade.name, value) for grade, value in zip(grades, grade_values, strict=True)),
        table=replace(table, counts=tuple(map(remap_row, table.counts)), theta=tuple(map(remap_row, table.theta))),
        collection=replace(_replace_log(collection, remap_log(collection.log)), team=team),
    )


def add_grade(retrieval: RetrievalProject, grade_name: str) -> RetrievalProject:
    """Insert a grade just below the top one, so that relevant documents keep their full value."""
    *lower_grades, top_grade = retrieval.grades
    new_grade = Grade(
        validate_new_name(grade_name, [grade.name for grade in retrieval.grades]),
        (lower_grades[-1].value + top_grade.value) / 2,
    )
    return _remap_grades(
        retrieval, [*lower_grades, new_grade, top_grade], [*range(len(lower_grades)), len(lower_grades) + 1]
    )


def find_merge_target(grade: int, retained_grades: Sequence[int]) -> int:
    """Return `grade` if it is in `retained_grades`, else their next lower relevant one, or else the next higher."""
    if grade in retained_grades:
        return grade
    lower_grades = [retained_index for retained_index in retained_grades if 0 < retained_index < grade]
    return (
        max(lower_grades)
        if lower_grades
        else min(retained_index for retained_index in retained_grades if retained_index > grade)
    )


def arrange_grades(retrieval: RetrievalProject, order: Sequence[int]) -> RetrievalProject:
    """Keep the grades in `order`, merging each removed one into its `find_merge_target`."""
    require_grade_count(len(order))
    new_indices = [order.index(find_merge_target(grade, order)) for grade in range(len(retrieval.grades))]
    return _remap_grades(retrieval, [retrieval.grades[retained_index] for retained_index in order], new_indices)


def update_grade(retrieval: RetrievalProject, index: int, name: str, value: float) -> RetrievalProject:
    """Set the `name` and `value` of the grade at `index`."""
    grades = list(retrieval.grades)
    grades[index] = Grade(validate_new_name(name, [grade.name for k, grade in enumerate(grades) if k != index]), value)
    return replace(retrieval, grades=tuple(grades))


def rescale_ranks(old_count: int, new_count: int) -> list[int]:
    """Map each of `old_count` grade indices to one of `new_count`. Only index 0 maps to 0."""
    scale = (new_count - 1) / (old_count - 1)
    return [0, *(max(1, round(rank * scale)) for rank in range(1, old_count))]


def replace_grades(retrieval: RetrievalProject, grades: Sequence[Grade]) -> RetrievalProject:
    """Adopt an imported file's `grades`. Cells and judgements keep their rank, and relevant ones stay relevant."""
    if len(grades) != len(retrieval.grades):
        retrieval = _remap_grades(retrieval, grades, rescale_ranks(len(retrieval.grades), len(grades)))
    return replace(retrieval, grades=tuple(grades))


def _replace_log(collection: Collection, log: JudgementLog) -> Collection:
    """Replace the log, and invalidate the label sets and suggestion weights that depended on it.

    Every change of the log must go through this function.
    """
    new_collection = replace(collection, log=log)
    if not (log.has_prefix(collection.log) or np.array_equal(log.record_indices, collection.log.record_indices)):
        merge_history = MergeHistory(collection.merge_history.distinct_pairs)
        new_collection = replace(new_collection, label_sets=(), later_imports=(), merge_history=merge_history)
    if collection.suggestions:
        train_indices = collection.log.record_indices[: collection.suggestions.training_entry_count]
        old_labels, new_labels = (np.sign(version.grades[train_indices]) for version in (collection, new_collection))
        if len(log) < len(train_indices) or np.any((old_labels != new_labels) & (old_labels != UNJUDGED)):
            new_collection = replace(new_collection, suggestions=_reset_weights(collection.suggestions))
    return new_collection


def _reset_weights(suggestions: SuggestionSet) -> SuggestionSet:
    """Zero the weights but keep the folds, since the terms were selected on these records and overfit them."""
    terms, *folds = (
        tuple(replace(suggestion, weight=0.0) for suggestion in selection)
        for selection in (suggestions.terms, *suggestions.folds)
    )
    return replace(suggestions, terms=terms, folds=tuple(folds), training_entry_count=0)


def _append_judgements(retrieval: RetrievalProject, judgements: Iterable[Judgement]) -> RetrievalProject:
    return update_collection(retrieval, log=retrieval.collection.log.concatenate_entries(judgements))


def create_timestamp(log: JudgementLog) -> int:
    """Return the `Judgement.time` of a new entry of `log`, which follows its last even if the clock was set back."""
    return max(time.time_ns() // 1000, log[-1].time + 1 if log else 0)


def _append_own_judgement(retrieval: RetrievalProject, judgement: Judgement) -> RetrievalProject:
    collection = retrieval.collection
    timestamp = create_timestamp(collection.log) if collection.team.owner else 0
    return _append_judgements(retrieval, [replace(judgement, time=timestamp)])


def judge_record(
    retrieval: RetrievalProject, record_index: int, grade: int, origin: Origin, reason: str = ""
) -> RetrievalProject:
    """Log `grade` for a record, keeping its note, and its exclusion reason unless `grade` is relevant."""
    previous_judgement = retrieval.collection.get_judgement(record_index) or Judgement(record_index, grade, origin)
    reason = "" if grade > 0 else reason or previous_judgement.reason
    return _append_own_judgement(retrieval, Judgement(record_index, grade, origin, previous_judgement.note, reason))


def annotate_record(
    retrieval: RetrievalProject, record_index: int, **annotation_fields: Unpack[AnnotationChanges]
) -> RetrievalProject:
    """Set a record's `note` or `reason`, judged or not."""
    previous_judgement = retrieval.collection.get_judgement(record_index) or Judgement(record_index, UNJUDGED, "picked")
    entry = replace(previous_judgement, **annotation_fields)
    return retrieval if entry == previous_judgement else _append_own_judgement(retrieval, entry)


def import_judgements(
    retrieval: RetrievalProject,
    judgements: Iterable[Judgement],
    source_name: str,
    tool: str = "",
    selection_method: SelectionMethod = "unknown",
    in_reading_order: bool = False,
    first_record: int = 0,
) -> RetrievalProject:
    """Log a file's judgements, in the order that they were made. Its records are in the collection already."""
    start = len(retrieval.collection.log)
    retrieval = _append_judgements(retrieval, judgements)
    collection = retrieval.collection
    if len(collection.log) == start:
        return retrieval
    label_set = LabelSet(
        source_name,
        start,
        len(collection.log),
        len(collection.records),
        tool,
        selection_method,
        in_reading_order,
        first_record,
    )
    return update_collection(retrieval, label_sets=(*collection.label_sets, label_set))


def set_selection_method(
    retrieval: RetrievalProject, index: int, selection_method: SelectionMethod
) -> RetrievalProject:
    """Set how the records of the label set at `index` were selected."""
    label_sets = list(retrieval.collection.label_sets)
    label_sets[index] = replace(label_sets[index], selection_method=selection_method)
    return update_collection(retrieval, label_sets=tuple(label_sets))


def set_cost(retrieval: RetrievalProject, cost: float) -> RetrievalProject:
    """Set the cost c and clear the recall target."""
    return replace(retrieval, cost=cost, recall_target=None)


def clear_judgements(retrieval: RetrievalProject) -> RetrievalProject:
    """Remove the owner's screening judgements."""
    return update_collection(retrieval, log=JudgementLog())


def remove_records(retrieval: RetrievalProject) -> RetrievalProject:
    """Remove all records, with their judgements, sources and suggestions."""
    return update_collection(
        clear_judgements(retrieval),
        records=(),
        suggestions=None,
        sources=(),
        merged_positions=(),
        survivor_ids=(),
        merge_history=MergeHistory(),
        team=Team(),
        reports=(),
        is_example=False,
    )


def apply_suggestions(
    retrieval: RetrievalProject, user_texts: Sequence[str], suggestions: SuggestionSet
) -> RetrievalProject:
    """Set the terms to `user_texts` followed by `suggestions`, which replace any earlier ones."""
    texts = dict.fromkeys([*user_texts, *(parse_suggestion(suggestion).text for suggestion in suggestions.terms)])
    terms = tuple(Term(text, is_suggested=text not in user_texts) for text in texts)
    return update_collection(retrieval, terms=terms, suggestions=suggestions)
