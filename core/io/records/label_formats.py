"""Parse the label formats of ASReview, Rayyan, Abstrackr, EPPI-Reviewer and Kakushin."""

import contextlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from copy import replace
from typing import Any, get_args

from core.common import limits
from core.common.messages import InputError, format_excerpt, tr
from core.common.synonyms import normalise_key
from core.io.records.asreview_order import get_reading_ranks
from core.io.records.dialects import FIELD_NOTE_PREFIX
from core.io.records.judgements import (
    EPPI_FLAGS,
    UNJUDGED_CODE,
    ExtraColumns,
    ImportedJudgements,
    are_labels,
    get_label_priority,
    is_grade,
    parse_labels,
)
from core.io.records.markup import split_notes
from core.io.tables import headers
from core.io.tables.data_table import normalise_response, quote_names
from core.retrieval.judgement_log import Origin
from core.retrieval.records import Record

KAKUSHIN_GRADE_COLUMN = "kakushin_grade"
"""Holds "1 of 2": the grade and the highest grade. An unjudged record has "- of 2"."""
OWN_IMPORTED_AFTER = "kakushin_imported_after"
"""For a record that joined a screening midway, the last kakushin_order before its import."""
KAKUSHIN_COLUMNS = (
    KAKUSHIN_GRADE_COLUMN,
    "kakushin_origin",
    "kakushin_order",
    "kakushin_reason",
    "kakushin_note",
    OWN_IMPORTED_AFTER,
)
ASREVIEW_LABEL_COLUMN = "asreview_label"
RECORD_NUMBER_COLUMN = "kakushin_record"
"""The first column of an exported CSV file. ASReview reads the BOM as part of the first header."""
IMPORTED_PREFIX = "kakushin_imported_"
"""Prefixes an exported column that ASReview would misread under its own name."""

_KAKUSHIN_GRADE_PATTERN = re.compile(r"([0-9-]) of ([1-9])")
_FIELD_NOTE_PATTERN = re.compile(rf"(?m)^{FIELD_NOTE_PREFIX}(\w+) = ?(.*)$")
_ASREVIEW_LABEL_PATTERN = re.compile(r"ASReview_(?:relevant|irrelevant|not_seen)")
_ASREVIEW_NOTE_PATTERN = re.compile(r"(?m)^(asreview_\w+): (.*)$")
_RAYYAN_KEY_PATTERN = "RAYYAN-[A-Z-]+|USER-NOTES"
_RAYYAN_FIELD_PATTERN = re.compile(
    rf"(?:\| )?({_RAYYAN_KEY_PATTERN}): *(.*?)(?= ?\|? ?(?:{_RAYYAN_KEY_PATTERN}):|$)", re.MULTILINE
)
_RAYYAN_VOTE_PATTERN = re.compile(r'=>\s*"?(Included|Maybe|Excluded|true|false)')
_OTHER_REVIEWER_PATTERN = re.compile(r'(?<!"Kakushin)"\s*=>')
_RAYYAN_NAMED_VOTE_PATTERN = re.compile(r'"((?:[^"\\]|\\.)*)"\s*' + _RAYYAN_VOTE_PATTERN.pattern)
_MAX_REVIEWER_COUNT = 50  # each takes a pass over the records
_RAYYAN_DECISIONS = {"true": "Included", "false": "Excluded"}
_RAYYAN_STRING_PATTERN = re.compile(r'"((?:[^"\\]|\\.)*)"(\s*=>)?')
_ABSTRACKR_DECISIONS = {"1": "Included", "0": "Maybe", "-1": "Excluded", "x": "Maybe", "o": "", "": ""}
"""o is no label, and x is reviewers who disagree."""
_ABSTRACKR_NOTE_PATTERN = re.compile(r".+ notes \(.+\)")


def unpack_notes(record: Record) -> Record:
    """Extract each field that Kakushin, ASReview or Rayyan wrote into a note to a separate column."""
    packed_notes = [
        (column_name, "\n".join(split_notes(text)))
        for column_name, text in record.other
        if ("RAYYAN-" in text or "ASReview_" in text or FIELD_NOTE_PREFIX in text)
        and column_name not in KAKUSHIN_COLUMNS
    ]
    if not packed_notes:
        return record
    extra_columns = dict(record.other)
    for column_name, text in packed_notes:
        for column, line in _FIELD_NOTE_PATTERN.findall(text):
            extra_columns[column] = f"{extra_columns[column]}\n{line}" if column in extra_columns else line
        text = _FIELD_NOTE_PATTERN.sub("", text)
        if label := _ASREVIEW_LABEL_PATTERN.search(text):
            extra_columns.setdefault(ASREVIEW_LABEL_COLUMN, label[0])
        extra_columns.update(
            (column, _decode_json_value(value)) for column, value in _ASREVIEW_NOTE_PATTERN.findall(text)
        )
        extra_columns.update(_RAYYAN_FIELD_PATTERN.findall(text))
        if column_name != ASREVIEW_LABEL_COLUMN:
            remaining_text = _RAYYAN_FIELD_PATTERN.sub(
                "", _ASREVIEW_NOTE_PATTERN.sub("", _ASREVIEW_LABEL_PATTERN.sub("", text))
            )
            extra_columns[column_name] = "\n".join(filter(None, (line.strip() for line in remaining_text.splitlines())))
    return replace(record, other=tuple(sorted(column_item for column_item in extra_columns.items() if column_item[1])))


def _decode_json_value(text: str) -> str:
    with contextlib.suppress(ValueError, RecursionError):
        return str(json.loads(text))
    return text


def drop_kakushin_columns(record: Record) -> Record:
    """Drop the judgement columns of a Kakushin export, which would become stale once the project has the log."""
    if not any(column_name == KAKUSHIN_GRADE_COLUMN for column_name, _ in record.other):
        return record
    judgement_columns = (*KAKUSHIN_COLUMNS, ASREVIEW_LABEL_COLUMN, "RAYYAN-INCLUSION", "RAYYAN-EXCLUSION-REASONS")
    extra_columns = {
        column_name.removeprefix(IMPORTED_PREFIX): value
        for column_name, value in record.other
        if column_name not in judgement_columns and column_name.lstrip("\ufeff") != RECORD_NUMBER_COLUMN
    }
    year = record.year or extra_columns.pop("year", "")
    return replace(record, year=year, other=tuple(sorted(extra_columns.items())))


def detect_judgements(columns: ExtraColumns, missing_labels: Sequence[str] = ()) -> ImportedJudgements:
    """Detect the label format or column, and return its judgements."""
    judged_in_asreview = _is_asreview_latest(columns)
    judged_in_rayyan = any(
        _OTHER_REVIEWER_PATTERN.search(votes) for votes in columns.get_values("RAYYAN-INCLUSION").values()
    )
    if columns.get_values(KAKUSHIN_GRADE_COLUMN) and not (judged_in_asreview or judged_in_rayyan):
        return _parse_kakushin_labels(columns)
    if judged_in_rayyan and not judged_in_asreview:
        return _parse_rayyan_labels(columns)
    if reviewers := _find_abstrackr_columns(columns):
        return _parse_abstrackr_labels(columns, reviewers)
    known_header_count, warning = len(headers.RECORD_LABELS.split()) + 1, ""
    candidate_columns = [
        candidate_column
        for candidate_column in sorted(sorted(columns.values), key=get_label_priority)
        if get_label_priority(candidate_column) <= known_header_count
    ]
    for candidate_column in candidate_columns:
        values = list(columns.values[candidate_column].values())
        if are_labels(set(values)) or (
            get_label_priority(candidate_column) < known_header_count and _is_mostly_grades(values)
        ):
            judgements = _parse_generic_column(columns, candidate_column, missing_labels)
            other_columns = [
                column_name
                for column_name in candidate_columns
                if column_name != candidate_column and are_labels(set(columns.values[column_name].values()))
            ]
            if other_columns and not judgements.warning:
                judgements = replace(
                    judgements, warning=tr("These columns hold labels too: {names}.", names=quote_names(other_columns))
                )
            return judgements
        if get_label_priority(candidate_column) < known_header_count:
            warning = warning or tr(
                "Column “{name}” holds no grades, so it was not read as judgements.", name=candidate_column
            )
    return ImportedJudgements(UNJUDGED_CODE * columns.record_count, warning=warning)


def _is_asreview_latest(columns: ExtraColumns) -> bool:
    """Return whether ASReview edited the file last: it has timestamps, or labels on records exported unjudged."""
    kakushin_grades = columns.get_values(KAKUSHIN_GRADE_COLUMN)
    labelled_indices = (
        record_index for record_index, text in columns.get_values(ASREVIEW_LABEL_COLUMN).items() if is_grade(text)
    )
    return bool(columns.get_values("asreview_time")) or any(
        kakushin_grades.get(record_index, "").startswith(UNJUDGED_CODE) for record_index in labelled_indices
    )


def list_label_columns(columns: ExtraColumns) -> list[str]:
    """Return the columns that can supply judgements, standard names first."""
    column_names = [column_name for column_name, values in columns.values.items() if are_labels(set(values.values()))]
    return sorted(dict.fromkeys(column_names + _find_abstrackr_columns(columns)), key=get_label_priority)


def _is_mostly_grades(values: list[str]) -> bool:
    """Return whether at least half of `values` are grades, so that the rest are errors to report.

    A column such as EndNote's Label can hold arbitrary text.
    """
    grades = {text for text in set(values) if is_grade(text)}
    return 2 * sum(text in grades for text in values) >= len(values)


def read_label_column(
    columns: ExtraColumns, requested_name: str, missing_labels: Sequence[str] = ()
) -> ImportedJudgements:
    """Parse the column `requested_name` as judgements. `missing_labels` are extra values that mean unjudged."""
    column_name = columns.find_column(requested_name)
    if column_name is None:
        raise InputError(tr("There is no column “{name}” with values.", name=requested_name))
    if column_name == "RAYYAN-INCLUSION":
        return _parse_rayyan_labels(columns)
    if column_name in _find_abstrackr_columns(columns):
        return _parse_abstrackr_labels(columns, [column_name])
    return (
        _parse_kakushin_labels(columns)
        if column_name == KAKUSHIN_GRADE_COLUMN
        else _parse_generic_column(columns, column_name, missing_labels)
    )


def _parse_generic_column(columns: ExtraColumns, column_name: str, missing_labels: Sequence[str]) -> ImportedJudgements:
    texts = columns.get_texts(column_name)
    flags = set(texts) - {"", *missing_labels}
    if flags and flags <= EPPI_FLAGS.keys():
        if "E" not in flags:
            warning = tr("EPPI-Reviewer flags every new record I, and none here is E, so none was read as judged.")
            return ImportedJudgements(UNJUDGED_CODE * columns.record_count, warning=warning)
        grades = [EPPI_FLAGS[text] if text in flags else "" for text in texts]
        return replace(parse_labels(grades, column_name), tool="EPPI-Reviewer")
    judgements = parse_labels(texts, column_name, missing_labels)
    is_from_asreview = any(column_name.startswith("asreview_") for column_name in columns.values)
    # ASReview 1 wrote its labels into "included"; later versions leave that column as it came.
    if column_name == ASREVIEW_LABEL_COLUMN or (
        is_from_asreview and normalise_key(column_name) == "included" and not columns.get_values(ASREVIEW_LABEL_COLUMN)
    ):
        notes = _join_columns(
            columns,
            (
                column_name
                for column_name in columns.values
                if column_name.startswith(("asreview_note", "exported_notes"))
            ),
        )
        ranks = get_reading_ranks(columns)
        exported_grades = columns.get_values(KAKUSHIN_GRADE_COLUMN).items()
        inherited_indices = frozenset(
            index for index, text in exported_grades if not (text.startswith(UNJUDGED_CODE) or index in ranks)
        )
        return replace(
            judgements,
            tool="ASReview",
            notes=notes,
            reading_ranks=ranks,
            warning="",
            inherited_indices=inherited_indices,
        )
    return replace(
        judgements, reasons=columns.get_values("exclusion reason") or columns.get_values("reason for exclusion")
    )


def _join_columns(columns: ExtraColumns, column_names: Iterable[str]) -> dict[int, str]:
    texts: dict[int, str] = {}
    for column_name in column_names:
        for record_index, text in columns.values[column_name].items():
            texts[record_index] = f"{texts[record_index]}\n{text}" if record_index in texts else text
    return texts


def _resolve_consensus(decisions: Iterable[str]) -> str:
    """Return the unanimous decision, "Maybe" if the reviewers disagree, or "" if there is none."""
    distinct_decisions = set(decisions) - {""}
    return "Maybe" if len(distinct_decisions) > 1 else "".join(distinct_decisions)


def _parse_rayyan_labels(columns: ExtraColumns) -> ImportedJudgements:
    decisions = [
        _resolve_consensus(_RAYYAN_DECISIONS.get(vote, vote) for vote in _RAYYAN_VOTE_PATTERN.findall(text))
        for text in columns.get_texts("RAYYAN-INCLUSION")
    ]
    notes = {
        record_index: "\n".join(
            _decode_json_value(f'"{note}"') for note, is_name in _RAYYAN_STRING_PATTERN.findall(text) if not is_name
        )
        for record_index, text in columns.get_values("USER-NOTES").items()
    }
    reasons = columns.get_values("RAYYAN-EXCLUSION-REASONS")
    judgements = parse_labels(decisions, "RAYYAN-INCLUSION")
    return replace(judgements, tool="Rayyan", notes=notes, reasons=reasons, by_reviewer=_split_rayyan_votes(columns))


def _split_rayyan_votes(columns: ExtraColumns) -> dict[str, ImportedJudgements]:
    """Return each Rayyan reviewer's votes and notes. Reasons name no reviewer, so they go to all who excluded."""
    votes, notes = defaultdict[str, dict[int, str]](dict), defaultdict[str, dict[int, str]](dict)
    for record_index, text in columns.get_values("RAYYAN-INCLUSION").items():
        for reviewer_name, vote in _RAYYAN_NAMED_VOTE_PATTERN.findall(text):
            votes[reviewer_name][record_index] = _RAYYAN_DECISIONS.get(vote, vote)
    for record_index, text in columns.get_values("USER-NOTES").items():
        author = ""
        for string, is_name in _RAYYAN_STRING_PATTERN.findall(text):
            if is_name:
                author = string
            else:
                lines = notes[author].get(record_index), _decode_json_value(f'"{string}"')
                notes[author][record_index] = "\n".join(filter(None, lines))
    votes.pop("Kakushin", None)  # the decisions that the export to Rayyan carried
    limits.check_limit(len(votes), _MAX_REVIEWER_COUNT, tr("reviewers"))
    reasons = columns.get_values("RAYYAN-EXCLUSION-REASONS")
    return {
        _decode_json_value(f'"{reviewer_name}"'): replace(
            parse_labels([own_votes.get(index, "") for index in range(columns.record_count)], "RAYYAN-INCLUSION"),
            notes=notes[reviewer_name],
            reasons={index: reason for index, reason in reasons.items() if own_votes.get(index) == "Excluded"},
        )
        for reviewer_name, own_votes in votes.items()
    }


def _find_abstrackr_columns(columns: ExtraColumns) -> list[str]:
    """Return the consensus and reviewer columns, only if the file is Abstrackr's: elsewhere −1 means unjudged."""

    def contains_votes(column_name: str) -> bool:
        value_counts = Counter(columns.get_values(column_name).values())
        if not 0 < len(value_counts) <= 2 * len(_ABSTRACKR_DECISIONS) or column_name.endswith(" id"):
            return False
        return (
            2 * sum(count for text, count in value_counts.items() if normalise_response(text) in _ABSTRACKR_DECISIONS)
            > value_counts.total()
        )

    has_abstrackr_codes = contains_votes("consensus") and {"o", "x", "-1"} & {*columns.get_values("consensus").values()}
    return (
        list(filter(contains_votes, columns.values))
        if has_abstrackr_codes or columns.get_values("(internal) id")
        else []
    )


def _parse_abstrackr_votes(columns: ExtraColumns, column_name: str) -> list[str]:
    votes = [
        _ABSTRACKR_DECISIONS.get(normalise_response(text), "" if headers.is_missing(text) else None)
        for text in columns.get_texts(column_name)
    ]
    if None in votes:
        record_index = votes.index(None)
        message = tr(
            "“{text}” is none of Abstrackr's labels: 1, 0, −1, o or x.",
            text=format_excerpt(columns.get_values(column_name)[record_index]),
        )
        message = tr("Column “{name}”: {problem}", name=column_name, problem=message)
        raise InputError(tr("Record {number}: {problem}", number=record_index + 1, problem=message))
    return [vote or "" for vote in votes]


def _parse_abstrackr_labels(columns: ExtraColumns, column_names: list[str]) -> ImportedJudgements:
    """Use the consensus if there is one, otherwise the votes. It is o if only one reviewer has judged."""
    consensus_column = columns.find_column("consensus")
    votes = {column_name: _parse_abstrackr_votes(columns, column_name) for column_name in column_names}
    consensus = votes.get(consensus_column or "", [""] * columns.record_count)
    decisions = [
        consensus_vote or _resolve_consensus(record_votes)
        for consensus_vote, *record_votes in zip(consensus, *votes.values(), strict=True)
    ]
    notes = _join_columns(columns, filter(_ABSTRACKR_NOTE_PATTERN.fullmatch, columns.values))
    used_columns = [column_name for column_name in column_names if any(votes[column_name])]
    judgements_by_reviewer = {
        column_name: parse_labels(votes[column_name], column_name)
        for column_name in used_columns
        if column_name != consensus_column
    }
    judgements = parse_labels(decisions, ", ".join(used_columns))
    return replace(judgements, tool="Abstrackr", notes=notes, by_reviewer=judgements_by_reviewer)


def _parse_kakushin_labels(columns: ExtraColumns) -> ImportedJudgements:
    grade_matches = [_KAKUSHIN_GRADE_PATTERN.fullmatch(text) for text in columns.get_texts(KAKUSHIN_GRADE_COLUMN)]
    origins: dict[int, Any] = columns.get_values("kakushin_origin")
    return ImportedJudgements(
        "".join(match[1] if match and match[1] <= match[2] else UNJUDGED_CODE for match in grade_matches),
        max((int(match[2]) for match in grade_matches if match), default=1) + 1,
        KAKUSHIN_GRADE_COLUMN,
        "Kakushin",
        notes=columns.get_values("kakushin_note"),
        reasons=columns.get_values("kakushin_reason"),
        origins={record_index: origin for record_index, origin in origins.items() if origin in get_args(Origin)},
        reading_ranks={
            record_index: float(text)
            for record_index, text in columns.get_values("kakushin_order").items()
            if text.isdecimal()
        },
        imported_after={
            record_index: float(text)
            for record_index, text in columns.get_values(OWN_IMPORTED_AFTER).items()
            if text.isdecimal()
        },
    )
