"""Text descriptions of an import's steps and result, for the import dialog and the report."""

from collections import Counter
from collections.abc import Iterator, Sequence

from core.common.messages import format_excerpt, tr
from core.common.numbers import format_exact
from core.common.preparation import DerivedColumn, ImportSettings, ResponseCode
from core.io.counts.derived_columns import get_underived_reason, get_unmatched_reason, list_bin_labels
from core.io.tables.data_table import quote_names
from core.io.tables.roles import describe_roles, get_count_role_labels
from core.io.tables.row_steps import describe_exclusion_reason
from core.psychometric.model.responses import ALL_RESPONSES
from core.psychometric.model.settings import Task
from core.psychometric.study import Curve
from core.reporting.psychometric.display_names import get_response_name


def get_meaning_labels(task: Task) -> dict[ResponseCode, str]:
    """Return the display label of each response meaning for `task`.

    A comparison task may only be the default, so its responses get the generic labels.
    """
    labels: dict[ResponseCode, str] = {}
    for response in ("greater", "probably_greater", "equal", "probably_less", "less"):
        labels[response] = (
            get_count_role_labels()[response] if task.startswith("comparison") else get_response_name(task, response)
        )
    return labels | {"none": tr("No answer")}


def describe_curves(curves: Sequence[Curve]) -> str:
    """Summarise the number of curves and trials, the participants and the factor levels."""
    participants = dict.fromkeys(curve.participant for curve in curves if curve.participant)
    levels: dict[str, dict[str, None]] = {}
    for factor, level in (factor_level for curve in curves for factor_level in curve.factors):
        levels.setdefault(factor, {})[level] = None
    cells = (getattr(row, response) for curve in curves for row in curve.counts.rows for response in ALL_RESPONSES)
    trial_count = sum(cell for cell in cells if not isinstance(cell, str))
    sentences = [tr("Curves: {count}, with {trials} trials.", count=len(curves), trials=f"{trial_count:,.0f}")]
    if participants:
        sentences.append(
            tr(
                "Participants: {count} ({names}).",
                count=len(participants),
                names=_format_label_list(list(participants)),
            )
        )
    sentences += [
        f"{format_excerpt(factor)}: {_format_label_list(list(factor_levels))}."
        for factor, factor_levels in levels.items()
    ]
    return " ".join(sentences)


def _format_label_list(labels: list[str]) -> str:
    visible_labels = labels if len(labels) <= 6 else [*labels[:2], "…", labels[-1]]
    return ", ".join(map(format_excerpt, visible_labels))


def describe_steps(preparation: ImportSettings, task: Task) -> Iterator[tuple[str, str]]:
    """Yield a (title, description) pair for each import step in `preparation`."""
    read_options, steps = preparation.read_options, preparation.steps
    yield tr("Files"), ", ".join(fingerprint.name for fingerprint in preparation.files)
    settings = {
        tr("Sheet"): read_options.sheet,
        tr("Encoding"): read_options.encoding,
        tr("Header line"): read_options.header_line,
        tr("Header rows"): read_options.header_row_count,
        tr("Decimal mark"): preparation.decimal_mark,
        tr("Signal"): preparation.signal or None,
        tr("Trials in every row"): preparation.trial_count and format_exact(preparation.trial_count),
    }
    yield from ((title, str(value)) for title, value in settings.items() if value is not None)
    for column_name in dict.fromkeys(recode.column for recode in steps.recodes):
        recodes_text = ", ".join(
            f"{recode.old_value} → {recode.new_value}" for recode in steps.recodes if recode.column == column_name
        )
        yield tr("Recode"), f"{quote_names([column_name])}: {recodes_text}"
    for definition in steps.derived_columns:
        yield tr("Derived column"), _describe_derived_column(definition, preparation)
    for rule in steps.filters:
        yield tr("Excluded rows"), describe_exclusion_reason(rule)
    yield from describe_roles(preparation)
    meanings = dict(preparation.response_codes) | dict.fromkeys(steps.missing_values, "none")
    for meaning, title in get_meaning_labels(task).items():
        if response_values := [value for value in meanings if meanings[value] == meaning]:
            yield title, quote_names(response_values)
    if preparation.pool:
        yield tr("Pooling"), tr("Pool trials across participants")
    elif preparation.pool_sessions:
        yield tr("Pooling"), tr("Always pool sessions")


def describe_derived_columns(preparations: Sequence[ImportSettings]) -> list[str]:
    """Describe each distinct derived column of `preparations`, for a methods section."""
    sentences = (
        _describe_derived_column(definition, preparation)
        for preparation in preparations
        for definition in preparation.steps.derived_columns
    )
    return list(dict.fromkeys(sentences))


def _describe_derived_column(definition: DerivedColumn, preparation: ImportSettings) -> str:
    derived_name, column = definition.name, definition.column
    if definition.kind == "part":
        return tr(
            "“{name}” divides each session's trials into {count} equal parts.",
            name=derived_name,
            count=definition.count,
        )
    if definition.kind == "bins":
        labels = "; ".join(list_bin_labels(definition.cut_points))
        return tr(
            "“{name}” divides “{column}” into the bins {labels}.", name=derived_name, column=column, labels=labels
        )
    sentence = tr(
        "“{name}” is “{column}” in the trial before, within the same block and before any exclusion.",
        name=derived_name,
        column=column,
    )
    if not (definition.is_answer and derived_name in preparation.get_columns("condition")):
        return sentence
    if not definition.is_drift_adjusted:
        return f"{sentence} {tr('Its effect is not adjusted for drift, which looks like repeating an answer.')}"
    adjustment = tr(
        "Its effect is adjusted for slow drift by matching trials on the mix of the last few answers, so it is "
        "relative to the effect of the answers just before it."
    )
    return f"{sentence} {adjustment}"


def describe_exclusions(preparations: Sequence[ImportSettings]) -> str:
    """Describe the rows excluded by all imports and why, for a methods section; return "" if there are none."""
    counts_by_reason = Counter[str]()
    for preparation in preparations:
        for rule, count in zip(preparation.steps.filters, preparation.row_counts.filtered_counts, strict=False):
            counts_by_reason[describe_exclusion_reason(rule).rstrip(".。")] += count
        counts_by_reason[get_underived_reason().rstrip(".。")] += preparation.row_counts.underived_count
        counts_by_reason[get_unmatched_reason().rstrip(".。")] += preparation.row_counts.unmatched_count
        counts_by_reason[tr("no answer was given")] += preparation.row_counts.missing_response_count
        counts_by_reason[tr("the row had a mistake")] += preparation.row_counts.invalid_count
    if not counts_by_reason.total():
        return ""
    total_count = counts_by_reason.total() + sum(preparation.row_counts.used_count for preparation in preparations)
    format_arguments = {
        "count": f"{counts_by_reason.total():,}",
        "total": f"{total_count:,}",
        "reasons": "; ".join(
            f"{reason} ({count:,}, {count / total_count:.1%})" for reason, count in counts_by_reason.items() if count
        ),
    }
    # So many rows without an answer are probably unmarked screens between the trials.
    if all(
        preparation.get_columns("response")
        and preparation.row_counts.missing_response_count < preparation.row_counts.used_count
        for preparation in preparations
    ):
        sentences = [tr("Of {total} trials, {count} were left out on import: {reasons}.", **format_arguments)]
    else:
        sentences = [tr("Of {total} rows of data, {count} were left out on import: {reasons}.", **format_arguments)]
    if empty_file_count := sum(preparation.row_counts.empty_file_count for preparation in preparations):
        sentences.append(tr("Files that gave no data: {count}.", count=empty_file_count))
    return " ".join(sentences)
