"""Import settings for raw tables: row filters, recodes, derived columns and column roles."""

from itertools import pairwise
from math import inf
from typing import Literal

from msgspec import Struct, field

from core.common.messages import InputError, tr
from core.common.numbers import DecimalMark

ResponseCategory = Literal["greater", "less", "equal", "probably_greater", "probably_less"]
"""The names of a row's count fields."""
ResponseCode = ResponseCategory | Literal["none"]
ColumnRole = ResponseCategory | Literal[
    "level", "sign", "trials", "proportion", "proportion_less", "response",
    "participant", "condition", "covariate", "name", "excluded",
    "hits", "misses", "false_alarms", "correct_rejections",
    "classifier", "grade", "count", "probability",
]  # fmt: skip
OUTCOME_ROLES: tuple[ColumnRole, ...] = ("hits", "misses", "false_alarms", "correct_rejections")
"""The roles of the counts of signal detection."""
FilterOperator = Literal["is", "is-not", "lacks", "range", "filled"]

MAX_BIN_COUNT = 20
"""Of the bins or parts of a derived column. More would leave each curve too few trials."""


class RowFilter(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Select rows by `column`: in `values`, not in them, containing none of them, in a range, or not blank."""

    column: str
    operator: FilterOperator = field(name="test")
    values: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None

    def __post_init__(self) -> None:
        if self.low is not None and self.high is not None and self.low > self.high:
            raise InputError(tr("The range of “{name}” must run from a lower to a higher value.", name=self.column))


class Recode(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """A replacement of one value by another in `column`."""

    column: str
    old_value: str
    new_value: str


class DerivedColumn(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A column `name` that holds the previous trial's value of `column`, its bin, or the part of the session."""

    kind: Literal["previous", "bins", "part"]
    name: str
    column: str = ""
    count: int = 2
    """The number of bins or parts."""
    cut_points: tuple[float, ...] = ()
    """The upper limit of each bin but the last. If empty, the import sets them to quantiles."""
    is_answer: bool = False
    """Whether the import found that `column` holds the answers."""
    is_drift_adjusted: bool = True
    """Whether trials are matched on their recent answers, if this is the previous answer and a factor."""

    def __post_init__(self) -> None:
        if not 2 <= self.count <= MAX_BIN_COUNT or len(self.cut_points) >= MAX_BIN_COUNT:
            raise InputError(tr("“{name}” can have from 2 to {limit} values.", name=self.name, limit=MAX_BIN_COUNT))
        if not all(low < high for low, high in pairwise((-inf, *self.cut_points, inf))):
            raise InputError(tr("The cut points of “{name}” must be numbers in increasing order.", name=self.name))


class PreprocessingSteps(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The filters, recodes, missing-value codes and derived columns applied to a table before parsing."""

    filters: tuple[RowFilter, ...] = ()
    recodes: tuple[Recode, ...] = ()
    missing_values: tuple[str, ...] = field(default=(), name="missing")
    """Responses or labels that are treated as missing."""
    derived_columns: tuple[DerivedColumn, ...] = ()


class ReadOptions(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The encoding and location of a table in its file. A value of None is detected automatically."""

    encoding: str | None = None
    sheet: str | None = None
    header_line: int | None = None
    """The last line of the headers, or 0 for none."""
    header_row_count: int | None = field(default=None, name="header_rows")


class FileFingerprint(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """The name and checksum that identify an imported file."""

    name: str
    checksum: int


class ImportRowCounts(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The number of data rows that an import used, and the number excluded for each reason."""

    used_count: int = field(default=0, name="used")
    filtered_counts: tuple[int, ...] = field(default=(), name="filtered")
    """The number of rows that each filter excluded."""
    missing_response_count: int = field(default=0, name="unanswered")
    invalid_count: int = field(default=0, name="faulty")
    empty_file_count: int = field(default=0, name="empty_files")
    underived_count: int = 0
    """The number of rows in which a derived factor is blank."""
    unmatched_count: int = 0
    """The number of rows that the adjustment for drift excluded."""


class ImportSettings(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The settings and row counts of an import, so that it can be reported and repeated on other files."""

    roles: tuple[tuple[str, ColumnRole], ...] = ()
    """(column, role) pairs. Several columns with the same response category imply wide format."""
    steps: PreprocessingSteps = PreprocessingSteps()
    read_options: ReadOptions = field(default=ReadOptions(), name="reading")
    decimal_mark: DecimalMark | None = field(default=None, name="mark")
    trial_count: float | None = field(default=None, name="trials")
    """The number of trials in every row, if no column gives it."""
    response_codes: tuple[tuple[str, ResponseCode], ...] = field(default=(), name="meanings")
    """(value, code) pairs for a response column. The codes of other values are inferred."""
    participant_row: int | None = None
    """The 1-based header row that names a wide sheet's participants; 0 for none; None to detect it."""
    pool: bool = False
    pool_sessions: bool = False
    """Whether a participant's sessions are added together even if their curves differ."""
    stimulus: str = ""
    """The name and unit of the stimulus, if the header of the level column does not give them."""
    files: tuple[FileFingerprint, ...] = ()
    row_counts: ImportRowCounts = field(default=ImportRowCounts(), name="account")
    signal: str = ""
    """In signal detection, the value of the level column that marks the signal. The other value is noise."""

    def get_columns(self, *roles: ColumnRole) -> list[str]:
        """Return the names of the columns that have one of `roles`."""
        return [column_name for column_name, role in self.roles if role in roles]
