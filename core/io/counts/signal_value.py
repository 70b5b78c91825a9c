"""Decide whether a table with a stimulus column is signal detection, and which stimulus value is the signal."""

from copy import replace
from dataclasses import dataclass

from core.common.messages import tr
from core.common.numbers import is_numeric, parse_cell
from core.common.preparation import ImportSettings, ResponseCode
from core.common.synonyms import build_key_set, normalise_key, parse_boolean
from core.io.counts import responses
from core.io.counts.count_layout import select_data_rows
from core.io.counts.derived_columns import remove_derived_steps
from core.io.counts.detection_columns import SIGNAL_HEADERS, get_outcome_role
from core.io.counts.task_question import has_accuracy_word
from core.io.tables.data_table import DataTable, normalise_response, quote_names
from core.io.tables.row_steps import apply_steps
from core.psychometric.model.settings import Task

_SIGNAL_WORDS = build_key_set("signal sn s+n present target old studied go change 信号 標的 ターゲット 旧")
_NOISE_WORDS = build_key_set("noise absent catch blank nontarget distractor lure foil new nogo nochange ノイズ 雑音 新")
_MAX_UNFILTERED_VALUES = 12  # A column with more is not examined unless the task is chosen, to keep imports fast.


@dataclass(frozen=True)
class SignalProposal:
    """Import settings with the signal resolved, the stimulus values to choose it from, and any reason for failure."""

    preparation: ImportSettings
    stimulus_values: tuple[str, ...] = ()
    error_message: str = ""


def resolve_signal(table: DataTable, preparation: ImportSettings, task: Task | None) -> SignalProposal:
    """Set `preparation.signal`, and the meanings of the answers that follow from it, if the task is signal detection.

    If `task` is None, it is signal detection for trials with two stimulus values and two answers that are not scores.
    """
    level_columns, is_required = preparation.get_columns("level"), task == "signal-detection"
    curve_proposal = SignalProposal(replace(preparation, signal=""))
    if len(level_columns) != 1 or (task and not is_required):
        return curve_proposal
    column_name, is_required = level_columns[0], is_required or bool(preparation.signal)
    if not is_required and len(table.columns[column_name].values) > _MAX_UNFILTERED_VALUES:
        return curve_proposal
    filtered_table = apply_steps(table, remove_derived_steps(preparation).steps, preparation.decimal_mark)
    trials = select_data_rows(filtered_table, dict(preparation.roles))
    stimulus_values = _list_values(trials, column_name, preparation)
    response_columns = preparation.get_columns("response")
    response_values = [
        response for column in response_columns for response in _list_values(trials, column, preparation)
    ]
    is_scored = has_accuracy_word([*response_columns, *response_values]) and not _are_outcomes(response_values)
    has_two_responses = bool(response_values) and (len(set(response_values)) <= 2 or _are_outcomes(response_values))
    is_plausible = (
        has_two_responses and not is_scored if response_values else normalise_key(column_name) in SIGNAL_HEADERS
    )
    if not (is_required or (len(stimulus_values) == 2 and is_plausible and not preparation.get_columns("sign"))):
        return curve_proposal
    signal = normalise_response(preparation.signal)
    if len(stimulus_values) != 2 and not (signal or is_scored) and all(map(is_numeric, stimulus_values)):
        return curve_proposal  # Each participant may have a signal level of their own; each curve's higher one is used.
    signal = signal or _guess_signal(stimulus_values, response_values, preparation)
    description = tr("Column “{name}” holds {values}.", name=column_name, values=quote_names(stimulus_values))
    if len(stimulus_values) > 2 or (len(stimulus_values) < 2 and not signal):
        suggested_fix = tr("Signal detection needs two stimulus values. Filter or recode the others.")
        return SignalProposal(preparation, (), f"{description} {suggested_fix}")
    if len(stimulus_values) == 2 and signal not in stimulus_values:
        return SignalProposal(
            preparation, tuple(stimulus_values), description + " " + tr("Choose the one that is the signal.")
        )
    codes = preparation.response_codes or _infer_response_codes(response_values, stimulus_values, signal)
    return SignalProposal(replace(preparation, signal=signal, response_codes=codes), tuple(stimulus_values))


def _list_values(table: DataTable, column_name: str, preparation: ImportSettings) -> list[str]:
    meanings = (
        responses.get_explicit_meanings(preparation) if column_name in preparation.get_columns("response") else {}
    )
    value_counts = responses.count_response_values(table.columns[column_name])
    return sorted(
        value for value in value_counts if not responses.is_no_response(value) and meanings.get(value) != "none"
    )


def _are_outcomes(response_values: list[str]) -> bool:
    return len(response_values) > 2 and all(map(get_outcome_role, response_values))


def _classify_word(value: str) -> bool | None:
    """Return True if `value` conventionally names the signal, False if the noise, and otherwise None."""
    key = normalise_key(value)
    return True if key in _SIGNAL_WORDS else False if key in _NOISE_WORDS else parse_boolean(value)


def _guess_signal(stimulus_values: list[str], response_values: list[str], preparation: ImportSettings) -> str:
    """Return the value that is also the answer "yes", the higher number, or a usual word for the signal; else ""."""
    if stimulus_values == response_values:
        meanings = responses.infer_meanings(response_values, responses.get_explicit_meanings(preparation))
        if signal := next((value for value in stimulus_values if meanings.get(value) == "greater"), ""):
            return signal
    value_by_number = {number: value for value in stimulus_values if not isinstance(number := parse_cell(value), str)}
    if len(value_by_number) == len(stimulus_values) == 2:
        return value_by_number[max(value_by_number)]
    signal_words = [value for value in stimulus_values if _classify_word(value)]
    other_words = [value for value in stimulus_values if _classify_word(value) is not False]
    return next((words[0] for words in (signal_words, other_words) if len(words) == 1), "")


def _infer_response_codes(
    response_values: list[str], stimulus_values: list[str], signal: str
) -> tuple[tuple[str, ResponseCode], ...]:
    """Return the meanings of answers that name an outcome or a stimulus. Yes and no, or 1 and 0, keep theirs."""
    if _are_outcomes(response_values):
        yes_responses = [
            response for response in response_values if get_outcome_role(response) in ("hits", "false_alarms")
        ]
    elif all(parse_boolean(response) is not None for response in response_values):
        return ()
    elif set(response_values) <= set(stimulus_values):
        yes_responses = [signal]
    elif all(_classify_word(response) is not None for response in response_values):
        yes_responses = [response for response in response_values if _classify_word(response)]
    else:
        return ()
    return tuple((response, "greater" if response in yes_responses else "less") for response in response_values)
