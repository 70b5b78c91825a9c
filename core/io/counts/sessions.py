"""Find the sessions in a table, and separate those whose curves differ."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from core.common.messages import tr
from core.common.numbers import IntArray, is_numeric
from core.common.preparation import ImportSettings
from core.common.synonyms import normalise_key
from core.io.counts.curve_rows import CurveRows
from core.io.counts.grouping import compute_group_indices
from core.io.tables import file_names
from core.io.tables.data_table import DataTable, quote_names
from core.psychometric.grid.observations import Observations
from core.psychometric.model.responses import ALL_RESPONSES
from core.psychometric.session_heterogeneity import ScoreTest, compute_score_test, select_heterogeneous

_SUFFIX = "(id|no|nr|n|num|number|index|idx|name|番号)?"
_SESSION_HEADER = re.compile(f"(session|sess|ses|day|visit|セッション|日目){_SUFFIX}")
_RUN_HEADER = re.compile(f"(run|ラン){_SUFFIX}")
_BLOCK_HEADER = re.compile(f"(block|blk|ブロック){_SUFFIX}")
_BLOCK_COUNTER_HEADER = re.compile("blocks?(loop)?thisn")
# PsychoPy's thisTrialN is omitted: it restarts at each repetition of the conditions, with no break in the trials.
_TRIAL_COUNTER_HEADER = re.compile(f"(trials?|試行){_SUFFIX}|ntrials?|trialcount(er)?|.*thisn")


@dataclass(frozen=True)
class Repeat:
    """One curve that results from a participant's rows in one condition."""

    indices: IntArray
    """Indices into the rows of that participant and condition."""
    session: str = ""


def is_session_header(header: str) -> bool:
    """Return whether `header` names sessions or runs."""
    return bool(_SESSION_HEADER.fullmatch(normalise_key(header)) or _RUN_HEADER.fullmatch(normalise_key(header)))


def is_block_header(header: str) -> bool:
    """Return whether `header` names blocks of trials. PsychoPy logs a loop named blocks as blocks.thisN."""
    key = normalise_key(header)
    return bool(_BLOCK_HEADER.fullmatch(key) or _BLOCK_COUNTER_HEADER.fullmatch(key))


def is_trial_counter_header(header: str) -> bool:
    """Return whether `header` names the number of a trial."""
    return bool(_TRIAL_COUNTER_HEADER.fullmatch(normalise_key(header)))


def find_session_columns(table: DataTable, preparation: ImportSettings) -> list[str]:
    """List the varying columns without a role that identify sessions, files, runs and blocks, coarsest first."""
    if preparation.pool or preparation.pool_sessions:
        return []
    roles = dict(preparation.roles)
    varying_columns = [
        column_name
        for column_name, column in table.columns.items()
        if column_name not in roles and len(column.values) > 2
    ]
    file_header = re.compile(re.escape(normalise_key(file_names.FILE_NAME_COLUMN)))
    patterns = _SESSION_HEADER, file_header, _RUN_HEADER, _BLOCK_HEADER
    return [
        column_name
        for pattern in patterns
        for column_name in varying_columns
        if pattern.fullmatch(normalise_key(table.headers[column_name]))
    ]


def split_sessions(table: DataTable, columns: list[str], curves: Sequence[CurveRows]) -> list[list[Repeat]]:
    """Split each curve by each of `columns` in turn, wherever the parts differ by more than chance."""
    indexed_repeats = [(index, Repeat(np.arange(len(curve.table_rows)))) for index, curve in enumerate(curves)]
    for depth in range(1, len(columns) + 1):
        sessions = compute_group_indices(
            [table.columns[column_name] for column_name in columns[:depth]], np.arange(len(table.lines))
        )
        session_ids_by_repeat = [
            np.unique(sessions[curves[index].table_rows[repeat.indices]], return_inverse=True)[1]
            for index, repeat in indexed_repeats
        ]
        tests = [
            _test_sessions(curves[index], repeat.indices, session_ids)
            for (index, repeat), session_ids in zip(indexed_repeats, session_ids_by_repeat, strict=True)
        ]
        heterogeneity_flags, previous_repeats, indexed_repeats = (
            select_heterogeneous(tests, len(columns)),
            indexed_repeats,
            [],
        )
        for (index, repeat), session_ids, is_heterogeneous in zip(
            previous_repeats, session_ids_by_repeat, heterogeneity_flags, strict=True
        ):
            session_repeats = (
                _split_repeat(table, columns[:depth], curves[index].table_rows, repeat, session_ids)
                if is_heterogeneous
                else [repeat]
            )
            indexed_repeats += [(index, session_repeat) for session_repeat in session_repeats]
    repeats: list[list[Repeat]] = [[] for _ in curves]
    for index, repeat in indexed_repeats:
        repeats[index].append(repeat)
    return repeats


def describe_repeats(titles: Sequence[str]) -> list[str]:
    """Return the note that the curves with these `titles` were separated, if there are any."""
    if not titles:
        return []
    return [
        tr(
            "Sessions differ by more than chance, so they are kept apart as repeats: {names}.",
            names=quote_names(titles),
        )
    ]


def _test_sessions(curve: CurveRows, indices: IntArray, session_ids: IntArray) -> ScoreTest:
    counts = np.array(
        [curve.counts[response][indices] for response in ALL_RESPONSES if response in curve.counts], float
    )
    usable_mask = curve.included_mask[indices] & (counts.sum(axis=0) > 0)
    if not session_ids.any():
        return ScoreTest()
    return compute_score_test(
        Observations(curve.levels[indices], counts).select_rows(usable_mask), session_ids[usable_mask]
    )


def _split_repeat(
    table: DataTable, columns: list[str], rows: IntArray, repeat: Repeat, session_ids: IntArray
) -> list[Repeat]:
    """Split `repeat` by `session_ids`, and name each new repeat by those of `columns` that vary within `repeat`."""
    varying_columns = [
        column_name for column_name in columns if np.ptp(table.columns[column_name].codes[rows[repeat.indices]])
    ]
    index_groups = np.split(
        repeat.indices[np.argsort(session_ids, kind="stable")], np.cumsum(np.bincount(session_ids))[:-1]
    )
    labels = (
        [repeat.session, *(_get_label(table, column_name, rows[indices[0]]) for column_name in varying_columns)]
        for indices in index_groups
    )
    return [
        Repeat(indices, ", ".join(filter(None, label))) for indices, label in zip(index_groups, labels, strict=True)
    ]


def _get_label(table: DataTable, column: str, row: int) -> str:
    value = table.columns[column][row]
    if column == file_names.FILE_NAME_COLUMN:
        return file_names.strip_extension(value)
    return f"{column} {value or '–'}" if is_numeric(value) or not value else value
