"""The input of a retrieval analysis: a typed category table, or records with terms and judgements."""

from bisect import bisect_right
from functools import lru_cache
from typing import Literal, override

import numpy as np
from msgspec import Struct, field

from core.common import limits
from core.common.cache import cached
from core.common.messages import InputError, tr
from core.common.numbers import BoolArray, Cell, IntArray
from core.retrieval.duplicates.history import MergeHistory
from core.retrieval.eligibility import Criterion, ReportDetails
from core.retrieval.judgement_log import (
    UNJUDGED,
    CurrentJudgements,
    Judgement,
    JudgementLog,
    LabelSet,
    LaterImport,
    Origin,
    compute_current_judgements,
)
from core.retrieval.records import OriginalRecord, Record
from core.retrieval.searches import Search, SearchKind
from core.retrieval.strategy.schema import Strategy
from core.retrieval.team import OWNER, Decisions, ReviewerJudgements, Stage, Team, compute_decisions, index_judgements
from core.retrieval.terms import SuggestionSet, Term
from core.retrieval.text.expression import Syntax

DataKind = Literal["sample", "known", "records"]
Estimator = Literal["pooled", "dirichlet", "proportions"]
Cells = tuple[tuple[Cell, ...], ...]
"""[category][grade]. The first classifier is a category's highest bit."""


class Grade(Struct, frozen=True, forbid_unknown_fields=True):
    """A relevance grade and its value v."""

    name: str
    value: float

    def __post_init__(self) -> None:
        if not 0 <= self.value <= 1e6:
            raise InputError(tr("A grade's value must be between 0 and 1,000,000."))


class CategoryTable(Struct, frozen=True, forbid_unknown_fields=True):
    """A typed category table, with both sample counts r and probabilities θ."""

    classifiers: tuple[str, ...]
    counts: Cells
    theta: Cells
    is_example: bool = field(default=False, name="example")
    """Whether all its numbers are simulated example data."""

    def __post_init__(self) -> None:
        if not self.classifiers:
            raise InputError(tr("A table needs at least one classifier."))
        limits.check_limit(len(self.classifiers), limits.MAX_CLASSIFIERS, tr("classifiers"))
        if not len(self.counts) == len(self.theta) == 2 ** len(self.classifiers):
            raise InputError(tr("The table does not have one row for each category."))

    @property
    def has_numbers(self) -> bool:
        """Whether any cell is non-empty."""
        return any(cell != "" for row in self.counts + self.theta for cell in row)


class RecordSource(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A file that records came from, for the PRISMA counts."""

    name: str
    record_count: int = field(name="count")
    duplicate_count: int = field(default=0, name="duplicates")
    """The number of its records that were removed as duplicates."""
    excluded_count: int = field(default=0, name="left_out")
    """The number of its records that were removed by filters."""
    is_seed_source: bool = field(default=False, name="known_papers")
    """Whether its records are seed papers that no database search found."""
    search: Search = Search()

    @property
    def kind(self) -> SearchKind:
        """The kind of information source. Seed papers are always among the other methods."""
        return "other" if self.is_seed_source and self.search.kind in ("database", "register") else self.search.kind

    @property
    def label(self) -> str:
        """The name of the database, or else of the file."""
        return self.search.database or self.name


class Collection(Struct, frozen=True, forbid_unknown_fields=True):
    """The records, with their judgements, terms, sources and search strategy."""

    records: tuple[Record, ...] = ()
    log: JudgementLog = JudgementLog()
    """The owner's screening in chronological order. A record's last entry is its current judgement."""
    terms: tuple[Term, ...] = ()
    suggestions: SuggestionSet | None = field(default=None, name="suggested")
    seed: int = 1
    sample_size: int = 300
    is_example: bool = field(default=False, name="example")
    """Whether the records are simulated example data."""
    label_sets: tuple[LabelSet, ...] = ()
    sources: tuple[RecordSource, ...] = ()
    merged_positions: tuple[int, ...] = field(default=(), name="merged_away")
    """The ascending ids of the duplicates that are merged into other records."""
    strategy: Strategy = Strategy()
    later_imports: tuple[LaterImport, ...] = ()
    """The additions of records to a non-empty log, in order. Earlier reads are no evidence about those records."""
    survivor_ids: tuple[int, ...] = ()
    """For each of `merged_positions`, the id of the record that it was merged into, or −1 if that is unknown."""
    team: Team = Team()
    merge_history: MergeHistory = MergeHistory()
    reports: tuple[ReportDetails, ...] = ()
    """The studies and linked PDF files of full-text reports."""

    def __post_init__(self) -> None:
        limits.check_limit(len(self.records), limits.MAX_RECORDS, tr("records"))
        limits.check_limit(len(self.terms), limits.MAX_CLASSIFIERS, tr("classifiers"))
        if not (0 <= self.seed <= limits.MAX_COUNT and 1 <= self.sample_size <= limits.MAX_RECORDS):
            raise InputError(tr("The seed or the sample size is out of range."))
        if not all(0 <= position < limits.MAX_IMPORTED_RECORDS for position in self.merged_positions):
            raise InputError(tr("A judgement names a record or a grade that does not exist."))

    @override
    def __hash__(self) -> int:
        """Hash without reading the records, so that a collection is a constant-time cache key."""
        return hash((len(self.records), self.log, self.terms, self.strategy.text, self.team))

    @property
    def current_judgements(self) -> CurrentJudgements:
        """The owner's current judgement of each record."""
        return compute_current_judgements(self.log, len(self.records))

    @property
    def grades(self) -> IntArray:
        """Each record's screening decision, or `UNJUDGED`. Estimate rates from `get_random_sample` only."""
        return self.get_decisions("screening").grades if self.team.colleagues else self.own_grades

    @property
    def own_grades(self) -> IntArray:
        """The owner's grade of each record, or `UNJUDGED`. The queue and the ranking see only these."""
        return self.current_judgements.grades

    @property
    def sought_mask(self) -> BoolArray:
        """Whether each record's full text is sought."""
        return (self.grades > 0) | (self.team.assigned_stage == "full-text")

    def get_decisions(self, stage: Stage) -> Decisions:
        """Return every reviewer's judgements at `stage`, and the decisions that follow."""
        return _compute_decisions(self, stage)

    @property
    def record_ids(self) -> IntArray:
        """Each record's id: its position among all imported records, which merging duplicates does not change."""
        return _index_records(len(self.records), self.merged_positions, self.survivor_ids)[0]

    @property
    def indices_by_id(self) -> IntArray:
        """The record index of each id. A merged duplicate has its survivor's, or −1 if that is unknown."""
        return _index_records(len(self.records), self.merged_positions, self.survivor_ids)[1]

    @property
    def import_entries(self) -> IntArray:
        """For each record, the length of the log when it was imported."""
        first_records = [later_import.first_record for later_import in self.later_imports]
        first_entries = np.array([0, *(later_import.first_entry for later_import in self.later_imports)])
        return first_entries[np.searchsorted(first_records, np.arange(len(self.records)), "right")]

    def get_survivor_ids(self) -> dict[int, int]:
        """Map the id of each merged duplicate, ascending, to its survivor's, or to −1 if that is unknown."""
        known_ids = dict(zip(self.merged_positions, self.survivor_ids, strict=False))
        return dict.fromkeys(self.merged_positions, -1) | known_ids

    def get_originals(self, record_index: int) -> tuple[OriginalRecord, ...]:
        """Return the imported records that a record stands for, the survivor first."""
        record, merged_ids = self.records[record_index], self.merged_positions
        # A binary search, since callers loop over records and `record_ids` costs a cache lookup each time.
        earlier_count = bisect_right(range(len(merged_ids)), record_index, key=lambda rank: merged_ids[rank] - rank)
        return record.originals or (OriginalRecord(record_index + earlier_count, record),)

    def get_sources(self, record: Record) -> list[RecordSource]:
        """Return the distinct sources of `record`, in order of import."""
        return [source for index, source in enumerate(self.sources) if index in record.source_indices]

    def get_judgement(self, record_index: int) -> Judgement | None:
        """Return the owner's current judgement of the record, with its note and reason, or None."""
        entry_index = int(self.current_judgements.last_entry_indices[record_index])
        return None if entry_index < 0 else self.log[entry_index]

    def get_origin(self, record_index: int) -> Origin | None:
        """Return the origin of the record's first grade, or None if it is unjudged."""
        return (
            None
            if self.own_grades[record_index] == UNJUDGED
            else self.log[int(self.current_judgements.first_entry_indices[record_index])].origin
        )

    @property
    def reading_order(self) -> IntArray:
        """The records that the owner judged, in the order that they were first graded."""
        first_entries = np.sort(self.current_judgements.first_entry_indices[self.own_grades != UNJUDGED])
        return self.log.record_indices[first_entries]

    @property
    def term_texts(self) -> tuple[str, ...]:
        """The text of each term."""
        return tuple(term.text for term in self.terms)


@cached
def _index_records(
    record_count: int, merged_ids: tuple[int, ...], survivor_ids: tuple[int, ...]
) -> tuple[IntArray, IntArray]:
    """Return the id of each record index, and the record index of each id."""
    id_count = record_count + len(merged_ids)
    record_ids = np.flatnonzero(~np.isin(np.arange(id_count), merged_ids))[:record_count]
    indices_by_id = np.full(id_count, -1)
    indices_by_id[record_ids] = np.arange(len(record_ids))
    for merged_id, survivor_id in zip(merged_ids, survivor_ids, strict=False):
        if survivor_id >= 0 and max(survivor_id, merged_id) < id_count:
            indices_by_id[merged_id] = indices_by_id[survivor_id]
    return record_ids, indices_by_id


@lru_cache(maxsize=4)
def _compute_decisions(collection: Collection, stage: Stage) -> Decisions:
    team, current = collection.team, collection.current_judgements

    def index_log(name: str, log: JudgementLog) -> ReviewerJudgements:
        return index_judgements(name, log, collection.indices_by_id, len(collection.records))

    colleagues = [index_log(name, team.get_log(name, stage)) for name in team.colleagues]
    resolutions = index_log(OWNER, team.get_resolutions(stage))
    if stage == "screening":
        owner = ReviewerJudgements(team.owner, collection.log, current.grades, current.last_entry_indices)
        return compute_decisions([owner, *colleagues], resolutions)
    owner = index_log(team.owner, team.get_log(OWNER, stage))
    return compute_decisions([owner, *colleagues], resolutions, collection.sought_mask)


def create_blank_table(classifiers: tuple[str, ...], grade_count: int) -> CategoryTable:
    """Create a table of empty cells for `classifiers` and `grade_count` grades."""
    limits.check_limit(len(classifiers), limits.MAX_CLASSIFIERS, tr("classifiers"))
    cells: Cells = (("",) * grade_count,) * 2 ** len(classifiers)
    return CategoryTable(classifiers, cells, cells)


def require_grade_count(grade_count: int) -> None:
    """Raise InputError unless `grade_count` is between 2 and `limits.MAX_GRADES`."""
    if not 2 <= grade_count <= limits.MAX_GRADES:
        raise InputError(tr("There can be 2 to {limit} grades.", limit=limits.MAX_GRADES))


class ScreeningSettings(Struct, frozen=True, forbid_unknown_fields=True):
    """The settings for screening records one by one."""

    seed_query: str = field(default="", name="words")
    """Words that describe the topic, which initialise the ranking."""
    cost: float = 0.02
    """c for the cost stopping rule. The default equates one missed record with 50 irrelevant ones read."""
    recall: float = 0.95
    """The target recall of the recall stopping rule."""
    reports_not_retrieved: int = 0
    reports_excluded: int | None = None
    report_reasons: tuple[tuple[str, int], ...] = ()
    studies: int | None = None
    """Typed totals of full-text assessment, which the PRISMA diagram uses until every report has an outcome."""
    criteria: tuple[Criterion, ...] = ()
    combine_updates: bool = False
    """Whether the PRISMA diagram counts all searches together, as for a search rerun before publication."""

    def __post_init__(self) -> None:
        require_cost(self.cost)
        require_recall(self.recall)
        counts = [self.reports_not_retrieved, self.reports_excluded or 0, self.studies or 0]
        if not all(0 <= count <= limits.MAX_RECORDS for count in counts + [count for _, count in self.report_reasons]):
            raise InputError(tr("Enter a count from 0 to {limit}.", limit=f"{limits.MAX_RECORDS:,}"))

    @property
    def has_full_texts(self) -> bool:
        """Whether any full-text outcome has been entered."""
        has_counts = self.reports_excluded is not None or self.studies is not None
        return has_counts or bool(self.report_reasons or self.reports_not_retrieved)


def require_cost(cost: float) -> None:
    """Raise InputError unless 0 ≤ `cost` ≤ 1e9."""
    if not 0 <= cost <= 1e9:
        raise InputError(tr("The cost c must be between 0 and 1,000,000,000."))


def require_recall(recall: float) -> None:
    """Raise InputError unless 0 < `recall` ≤ 1."""
    if not 0 < recall <= 1:
        raise InputError(tr("A recall is above 0% and at most 100%."))


class RetrievalProject(Struct, frozen=True, forbid_unknown_fields=True):
    """The data and settings of a retrieval analysis."""

    grades: tuple[Grade, ...]
    table: CategoryTable
    collection: Collection = Collection()
    source: DataKind = "sample"
    estimator: Estimator = "pooled"
    alpha: float = 1.0
    cost: float = 1.0
    syntax: Syntax = "plain"
    base_query: str = ""
    max_clause_count: int = field(default=3, name="short_clauses")
    recall_target: float | None = None
    """If set, c is chosen to meet this recall and `cost` is ignored."""
    screening: ScreeningSettings = field(default_factory=ScreeningSettings)
    example_cost: float | None = None
    """The c that came with an example. Any other c is the user's, and persists when the example is removed."""

    def __post_init__(self) -> None:
        require_grade_count(len(self.grades))
        if self.grades[0].value != 0:
            raise InputError(tr("The lowest grade means irrelevant, so its value is 0."))
        if {*map(len, self.table.counts), *map(len, self.table.theta)} != {len(self.grades)}:
            raise InputError(tr("The table does not have one cell for each grade."))
        require_cost(self.cost)
        if self.recall_target is not None:
            require_recall(self.recall_target)
        if not 1e-6 <= self.alpha <= 1e6:
            raise InputError(tr("α must be between 0.000001 and 1,000,000."))
        if not 1 <= self.max_clause_count <= 20:
            raise InputError(tr("A shorter query has 1 to 20 clauses."))

    @property
    def classifiers(self) -> tuple[str, ...]:
        """The names of the classifiers of the active data source."""
        return self.collection.term_texts if self.source == "records" else self.table.classifiers
