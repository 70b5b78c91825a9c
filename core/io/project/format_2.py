"""Migration from project format 2 to format 3."""

import contextlib
from datetime import UTC, datetime
from typing import Any

JsonObject = dict[str, Any]


def migrate_header(header: JsonObject, records: list[JsonObject]) -> None:
    """Convert the first line of a format 2 file to format 3, in place."""
    header["version"] = 3
    _migrate_screening(header["project"]["search"].get("collection", {}), records)
    _store_source_indices(header["project"]["search"].get("collection", {}), records)
    _store_task_defaults(header["project"]["study"])


def migrate_record(record: JsonObject) -> None:
    """Leave `record` unchanged: its new keys depend on the header, so `migrate_header` adds them."""


def _store_source_indices(collection: JsonObject, records: list[JsonObject]) -> None:
    """Store each record's source. In format 2 a source's records are consecutive, and merged ones leave no trace."""
    start = 0
    for source_index, source in enumerate(collection.get("sources", [])):
        stop = start + source["count"] - source.get("duplicates", 0) - source.get("left_out", 0)
        for record in records[start:stop]:
            record["source_indices"] = [source_index]
        start = stop


def _store_task_defaults(study: JsonObject) -> None:
    """Store the defaults of formats 1 and 2 explicitly: the textbook's task, and λ = 0 with three or four answers."""
    study["is_task_chosen"] = True
    model = study.setdefault("model", {})
    task = model.setdefault("task", "comparison")
    if task in ("three-answers", "four-answers") and model.get("lapse") is None and model.get("lapse_max") is None:
        model["lapse"] = 0.0


def _migrate_screening(collection: JsonObject, records: list[JsonObject]) -> None:
    """Infer what format 2 did not store: when each file was imported, and which records its labels covered."""
    log, label_sets = collection.get("log", []), collection.get("label_sets", [])
    later_imports, start = [], 0
    for source in collection.get("sources", []):
        stop = start + source["count"] - source.get("duplicates", 0) - source.get("left_out", 0)
        # The latest possible time is the first entry that names a record of this file or of a later one.
        first_entry = next((index for index, entry in enumerate(log) if entry[0] >= start), len(log))
        first_entry = min([first_entry, *(labels["start"] for labels in label_sets if labels["population"] > start)])
        if 0 < start < stop and first_entry:
            later_imports.append({"first_record": start, "first_entry": first_entry})
        for labels in label_sets:
            if labels["population"] == stop and source.get("duplicates", 0) < start:
                labels.setdefault("first_record", start)
        start = stop
    collection["later_imports"] = later_imports
    collection["label_sets"] = [
        label_subset for labels in label_sets for label_subset in _split_priors(labels, log, records)
    ]


def _split_priors(labels: JsonObject, log: list[list[Any]], records: list[JsonObject]) -> list[JsonObject]:
    """Split off the ASReview labels up to the last burst of timestamps, which came with the data set."""
    if labels.get("tool") != "ASReview" or not labels.get("in_reading_order"):
        return [labels]
    burst_gap_count, burst_seconds = 5, 2
    times, split_index = [], labels["start"]
    for index in range(labels["start"], labels["stop"]):
        with contextlib.suppress(KeyError, ValueError):
            text = dict(records[log[index][0]]["other"])["asreview_time"]
            times.append(datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp())
            if len(times) > burst_gap_count and times[-1] - times[-1 - burst_gap_count] <= burst_seconds:
                split_index = index + 1
    label_subsets = labels | {"stop": split_index, "in_reading_order": False}, labels | {"start": split_index}
    return [label_subset for label_subset in label_subsets if label_subset["start"] < label_subset["stop"]]
