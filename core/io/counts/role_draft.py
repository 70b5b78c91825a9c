"""Mutable assignment of roles to a table's columns during role inference."""

from core.common.messages import tr
from core.common.preparation import ColumnRole
from core.io.counts import column_checks as facts
from core.io.counts.covariate_columns import is_participant_variable
from core.io.tables import file_names, headers
from core.io.tables.data_table import DataTable, quote_names

RESPONSE_ROLES: tuple[ColumnRole, ...] = ("greater", "proportion", "proportion_less", "response")
"""Roles that each suffice to build a curve. So does "less", if no column holds its opposite."""


class RoleDraft:
    """The column roles assigned so far, with warnings about ambiguous assignments."""

    def __init__(self, table: DataTable, roles: dict[str, ColumnRole]) -> None:
        self.table, self.roles = table, dict(roles)
        self.warnings: list[str] = []
        self.candidate_columns = [column_name for column_name in table.columns if not self._is_label(column_name)]
        """Columns that could hold levels or responses."""
        self.numeric_columns = [
            column_name for column_name in self.candidate_columns if facts.is_numeric_column(table, column_name)
        ]

    def _is_label(self, column_name: str) -> bool:
        header = self.table.headers[column_name]
        if file_names.is_file_name_column(column_name) or headers.is_participant_header(header):
            return True
        return headers.normalise_header(header) in headers.CONDITION and column_name not in self.table.header_paths

    @property
    def has_responses(self) -> bool:
        """Whether any column has a response role."""
        return self.has_role(*RESPONSE_ROLES, "less")

    def has_role(self, *roles: ColumnRole) -> bool:
        """Return whether any column has one of `roles`."""
        return bool(self.get_columns(*roles))

    def get_columns(self, *roles: ColumnRole) -> list[str]:
        """Return the columns that have one of `roles`."""
        return [column_name for column_name, role in self.roles.items() if role in roles]

    def filter_unassigned(self, columns: list[str]) -> list[str]:
        """Return the `columns` that have no role yet."""
        return [column_name for column_name in columns if column_name not in self.roles]

    def match_headers(self, keywords: frozenset[str], columns: list[str]) -> list[str]:
        """Return the unassigned `columns` whose normalised header is in `keywords`."""
        return [
            column_name
            for column_name in self.filter_unassigned(columns)
            if headers.normalise_header(self.table.headers[column_name]) in keywords
        ]

    def assign_role(self, role: ColumnRole, column_names: list[str]) -> None:
        """Assign `role` to every column in `column_names`."""
        self.roles |= dict.fromkeys(column_names, role)

    def assign_first_candidate(self, role: ColumnRole, candidate_columns: list[str]) -> None:
        """Assign `role`, if still unassigned, to the first candidate, and warn if another has different values."""
        if candidate_columns and not self.has_role(role):
            self.roles[candidate_columns[0]] = role
            if any(
                self.table.sample_values(candidate) != self.table.sample_values(candidate_columns[0])
                for candidate in candidate_columns[1:]
            ):
                self.warnings.append(
                    tr("The columns {names} could serve the same purpose.", names=quote_names(candidate_columns))
                )

    def warn_ambiguous_headers(self) -> None:
        """Add a warning that the headers do not identify the columns, if the table has headers."""
        if self.table.header_line:
            self.warnings.append(tr("The headers do not say what the columns hold."))

    def find_level_candidates(self) -> list[str]:
        """Return unassigned numeric columns with over two distinct values and no header implying another role."""
        table, non_level_headers = self.table, headers.KNOWN_HEADERS - headers.LEVEL
        candidate_columns = [
            column_name
            for column_name in self.filter_unassigned(self.numeric_columns)
            if facts.count_distinct_values(table, column_name) > 2
            and headers.normalise_header(table.headers[column_name]) not in non_level_headers
            and not facts.is_time_or_sequence_column(table, column_name)
            and not (
                facts.is_trial_number(table, column_name)
                and facts.count_distinct_values(table, column_name) > facts.MAX_CODE_COUNT
            )
        ]
        participant_roles: dict[str, ColumnRole] = {
            column_name: "participant"
            for column_name, header in table.headers.items()
            if self.roles.get(column_name) == "participant" or headers.is_participant_header(header)
        }
        # A number such as age cannot be the level of a participant's curve.
        return [
            column_name
            for column_name in candidate_columns
            if not is_participant_variable(table, column_name, participant_roles)
        ] or candidate_columns
