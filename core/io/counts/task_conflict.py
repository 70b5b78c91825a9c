"""Detect imported data that cannot share the task of the study that they would be added to."""

from collections.abc import Sequence

from core.common.messages import InputError, tr
from core.common.preparation import ImportSettings
from core.io.counts.count_import import ImportedCounts
from core.io.counts.signal_value import SignalProposal, resolve_signal
from core.io.tables.data_table import DataTable
from core.psychometric.detection.outcomes import list_levels
from core.psychometric.model.settings import Task
from core.psychometric.study import Curve, Study


class TaskConflictError(InputError):
    """The data can replace the study's curves, but cannot be added to them."""


def has_imported_columns(study: Study, preparation: ImportSettings) -> bool:
    """Return whether `preparation` has all the column roles of an earlier import into `study`."""
    roles = set(preparation.roles)
    return any(roles.issuperset(settings.roles) for settings in study.import_history)


def check_table_task(study: Study, table: DataTable, proposal: SignalProposal, chosen_task: Task | None) -> None:
    """Raise TaskConflictError if only one of `study` and `table`, whose columns are new, is signal detection."""
    if has_imported_columns(study, proposal.preparation):
        return
    if study.model.is_signal_detection:
        if proposal.error_message and not proposal.stimulus_values:
            raise TaskConflictError(proposal.error_message)
    elif chosen_task is None and resolve_signal(table, proposal.preparation, None).stimulus_values:
        _check_study_allows_detection(study)


def check_curve_task(study: Study, imported: ImportedCounts) -> None:
    """Raise TaskConflictError if one of `study` and `imported` is signal detection and the other has over 2 levels."""
    if not study.model.is_signal_detection:
        if imported.is_signal_detection:
            _check_study_allows_detection(study)
    elif (level_count := _count_max_levels(imported.curves)) > 2:
        raise TaskConflictError(
            tr(
                "These data have {count} stimulus levels, so they cannot be added to a signal detection study, "
                "which has two.",
                count=level_count,
            )
        )


def _check_study_allows_detection(study: Study) -> None:
    if (level_count := _count_max_levels(study.curves)) > 2:
        raise TaskConflictError(
            tr(
                "These data are signal detection, with two stimuli, so they cannot be added to curves "
                "with {count} stimulus levels.",
                count=level_count,
            )
        )


def _count_max_levels(curves: Sequence[Curve]) -> int:
    return max((len(list_levels(curve.counts)) for curve in curves), default=0)
