"""Judgements imported with a record file, or parsed from a label column."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from core.common.messages import InputError, tr
from core.common.synonyms import normalise_key, parse_relevance
from core.io.categories.category_import import UnknownGradeError, read_grades
from core.io.tables import headers
from core.io.tables.data_table import normalise_response
from core.retrieval.judgement_log import UNJUDGED, Judgement, Origin
from core.retrieval.records import Record
from core.retrieval.retrieval_project import RetrievalProject

UNJUDGED_CODE = "-"
_UNJUDGED_LABELS = headers.MISSING - {"none"} | {"-1", "?", "undecided", "unjudged", "asreview_not_seen", "未判定"}
_MAX_DISTINCT_LABELS = 20  # a column with more distinct values is not a label column
EPPI_FLAGS = {"I": "1", "E": "0", "D": "", "S": ""}
"""EPPI-Reviewer's flags: included, excluded, deleted, and shadow (a duplicate)."""


@dataclass(frozen=True)
class ImportedJudgements:
    """The grades, notes and reasons of a file's records, by record index."""

    grade_codes: str
    """One character per record: its grade as a digit, or `UNJUDGED_CODE`."""
    grade_count: int = 2
    column: str = ""
    tool: str = ""
    has_maybe: bool = False
    notes: Mapping[int, str] = field(default_factory=dict)
    reasons: Mapping[int, str] = field(default_factory=dict)
    origins: Mapping[int, Origin] = field(default_factory=dict)
    reading_ranks: Mapping[int, float] = field(default_factory=dict)
    """Sort keys for the order of judging, if the file records it."""
    imported_after: Mapping[int, float] = field(default_factory=dict)
    """For records that joined a screening midway, the last reading rank before their import."""
    warning: str = ""
    """A message for the user about how the labels were interpreted."""
    by_reviewer: Mapping[str, ImportedJudgements] = field(default_factory=dict)
    """Each reviewer's own labels, if the tool names its reviewers."""
    inherited_indices: frozenset[int] = frozenset()
    """The records whose labels the tool only took over from an export of Kakushin's."""

    @classmethod
    def from_retrieval(cls, retrieval: RetrievalProject) -> ImportedJudgements:
        """Build from the current grades of `retrieval`."""
        grades = retrieval.collection.grades.tolist()
        return cls(
            "".join(UNJUDGED_CODE if grade == UNJUDGED else str(grade) for grade in grades), len(retrieval.grades)
        )

    @property
    def judged_count(self) -> int:
        """The number of records that have a grade."""
        return len(self.grade_codes) - self.grade_codes.count(UNJUDGED_CODE)

    def iter_entries(self, grade_count: int) -> Iterator[Judgement]:
        """Yield log entries in the order of judging, with grades rescaled linearly to `grade_count` levels."""
        scale = (grade_count - 1) / (self.grade_count - 1)
        grade_by_code = {str(k): round(k * scale) for k in range(self.grade_count)} | {UNJUDGED_CODE: UNJUDGED}
        record_indices = [
            record_index
            for record_index, code in enumerate(self.grade_codes)
            if code != UNJUDGED_CODE or record_index in self.notes or record_index in self.reasons
        ]
        for record_index in (
            sorted(record_indices, key=lambda record_index: self.reading_ranks.get(record_index, 0))
            if self.reading_ranks
            else record_indices
        ):
            origin = self.origins.get(record_index, "imported")
            yield Judgement(
                record_index,
                grade_by_code[self.grade_codes[record_index]],
                origin,
                self.notes.get(record_index, ""),
                self.reasons.get(record_index, ""),
            )


class ExtraColumns:
    """The records' extra columns, each as a sparse mapping from record index to value."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.record_count = len(records)
        self.values: dict[str, dict[int, str]] = {}
        for position, record in enumerate(records):
            for column_name, value in record.other:
                self.values.setdefault(column_name, {})[position] = value

    def find_column(self, requested_name: str) -> str | None:
        """Return the column that matches `requested_name` exactly or by normalised key, or None."""
        return (
            requested_name
            if requested_name in self.values
            else next(
                (
                    column_name
                    for column_name in self.values
                    if normalise_key(column_name) == normalise_key(requested_name)
                ),
                None,
            )
        )

    def get_values(self, column_name: str) -> dict[int, str]:
        """Return the values of `column_name` by record index, or an empty dict."""
        return self.values.get(self.find_column(column_name) or "", {})

    def get_texts(self, column_name: str) -> list[str]:
        """Return one value of `column_name` per record, with "" where it is missing."""
        value_by_position = self.get_values(column_name)
        return [value_by_position.get(position, "") for position in range(self.record_count)]


def is_grade(text: str) -> bool:
    """Return whether `text` is a relevance word or a single digit."""
    return parse_relevance(text) is not None or bool(re.fullmatch(r"\d", normalise_response(text)))


def parse_labels(texts: list[str], column: str, missing_labels: Sequence[str] = ()) -> ImportedJudgements:
    """Parse one label per record into judgements. `missing_labels` are extra values that mean unjudged."""
    counts, unjudged_labels = Counter(texts), _UNJUDGED_LABELS | set(map(normalise_response, missing_labels))
    labels = [text for text in counts if normalise_response(text) not in unjudged_labels]
    try:
        for text in labels:
            if not is_grade(text):
                raise UnknownGradeError(text)
        ranks, grades = read_grades(labels)
    except UnknownGradeError as error:
        message = tr("Column “{name}”: {problem}", name=column, problem=error)
        record_number = texts.index(error.text) + 1
        raise InputError(tr("Record {number}: {problem}", number=record_number, problem=message)) from error
    code_by_text = {text: str(ranks.get(text, UNJUDGED_CODE)) for text in counts}
    warning = ""
    if "-1" not in map(normalise_response, missing_labels) and any(normalise_response(text) == "-1" for text in counts):
        warning = tr("In “{name}”, −1 was read as unjudged. If it means excluded, change it to 0.", name=column)
    has_maybe = any(normalise_key(text) == "maybe" for text in labels)
    return ImportedJudgements(
        "".join(map(code_by_text.__getitem__, texts)), len(grades), column, has_maybe=has_maybe, warning=warning
    )


def find_label_columns(records: Sequence[Record]) -> list[str]:
    """Return the extra columns that contain only labels, standard names first."""
    values_by_column: dict[str, set[str]] = {}
    for record in records:
        for column_name, value in record.other:
            if len(distinct_values := values_by_column.setdefault(column_name, set())) <= _MAX_DISTINCT_LABELS:
                distinct_values.add(value)
    return sorted(
        (column_name for column_name, distinct_values in values_by_column.items() if are_labels(distinct_values)),
        key=get_label_priority,
    )


def are_labels(distinct_values: set[str]) -> bool:
    """Return whether `distinct_values` are few, and all grades, unjudged labels or EPPI-Reviewer flags."""
    return len(distinct_values) <= _MAX_DISTINCT_LABELS and (
        distinct_values <= EPPI_FLAGS.keys()
        or all(is_grade(text) or normalise_response(text) in _UNJUDGED_LABELS for text in distinct_values)
    )


def get_label_priority(column_name: str) -> int:
    """Return the sort key of a label column. ASReview's is first, being newer than any that came with the records."""
    known_headers = ["asreviewlabel", *headers.RECORD_LABELS.split()]
    return (
        known_headers.index(normalise_key(column_name))
        if normalise_key(column_name) in known_headers
        else len(known_headers) + (not normalise_key(column_name).startswith("label"))
    )
