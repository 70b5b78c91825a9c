"""From project format 1 to format 2: curves get ids and factors, and judgements become a log with origins."""

import re
from functools import lru_cache
from typing import Any

import numpy as np

from core.common.numbers import is_numeric
from core.common.synonyms import normalise_key
from core.io.records import citation

JsonObject = dict[str, Any]
_MIN_RANDOM_PREFIX = 10  # imported labels can produce a shorter judged prefix by chance
_PREFIXED_TAGS = {
    "kind": "WoS PT",
    "volume": "PubMed VI,WoS VL",
    "issue": "PubMed IP,WoS IS",
    "pages": "PubMed PG,WoS BP",
    "last_page": "WoS EP",
    "issn": "PubMed IS,WoS SN,WoS EI",
    "pmid": "PubMed PMID,WoS PM",
}
_CITATION_COLUMNS = {
    "kind": "ty documenttype publicationtype itemtype referencetype",
    "volume": "vl volume",
    "issue": "is issue",
    "pages": "sp pages startpage pagestart firstpage",
    "last_page": "ep endpage pageend lastpage",
    "issn": "sn issn isbn",
    "pmid": "pmid pubmedid medlinepmid",
}


def migrate_header(header: JsonObject, records: list[JsonObject]) -> None:
    """Upgrade a format 1 `header` in place."""
    study, collection = header["project"]["study"], header["project"]["search"].setdefault("collection", {})
    _migrate_curves(study)
    grade_codes = collection.pop("judgements", "")
    header["records"] = len(grade_codes)
    collection["log"] = _build_log(grade_codes, collection.get("seed", 1))
    collection["label_sets"] = _build_label_sets(collection["log"], len(grade_codes))
    _mark_suggested_terms(collection)
    # Format 1 could mix example and user records. Only a collection of example records alone is discardable.
    collection["example"] = bool(records) and all(
        re.match(r"Simulated record \d+: ", record.get("title", "")) for record in records
    )


def migrate_record(record: JsonObject) -> None:
    """Move citation details from the extra columns, where format 1 stored them, into fields, in place.

    Subject headings stay among the keywords, where format 1's terms matched them.
    """
    extra_columns = dict(record.get("other", ()))
    if not extra_columns:
        return
    texts: citation.FieldTexts = {}
    for column_name, text in list(extra_columns.items()):
        field = _get_citation_field(column_name)
        if field and (field == "issn" or field not in texts) and (field != "kind" or citation.get_ris_type(text)):
            texts.setdefault(field, []).extend(extra_columns.pop(column_name).splitlines() or [""])
    if "PubMed PMID" in dict(record["other"]) and record.get("journal"):
        texts["kind"] = ["JOUR"]
    record.update(citation.parse_fields(texts), other=list(extra_columns.items()))


@lru_cache(1_000)
def _get_citation_field(column_name: str) -> str | None:
    if column_name.startswith(("PubMed ", "WoS ")) and column_name != "PubMed ID":
        return next((field for field, tags in _PREFIXED_TAGS.items() if column_name in tags.split(",")), None)
    return next(
        (
            field
            for field, column_keys in _CITATION_COLUMNS.items()
            if normalise_key(column_name) in column_keys.split()
        ),
        None,
    )


def _migrate_curves(study: JsonObject) -> None:
    """Give each curve its factors, and its old position as id so that `compared` stays valid."""
    curves = study["curves"] = study.pop("conditions")
    factors = _infer_factors([curve["name"] for curve in curves])
    for position, curve in enumerate(curves):
        curve["id"] = position
        if factors:
            curve["name"], curve["factors"] = "", factors[position]
        for row in curve.get("counts", {}).get("rows", ()):
            if len(row) == 4:
                row[3:3] = ["", "", ""]  # the counts of the middle responses come before `included`


def _infer_factors(curve_names: list[str]) -> list[list[tuple[str, str]]] | None:
    """Split comma-joined `curve_names` into factor levels, or return None unless they clearly form a design.

    A name does not identify the participant, so no factor is treated as one.
    """
    split_names = [curve_name.split(", ") for curve_name in curve_names]
    if len(split_names[0]) < 2 or any(
        len(name_parts) != len(split_names[0]) or not all(name_parts) for name_parts in split_names
    ):
        return None
    columns = []
    for factor_number, texts in enumerate(zip(*split_names, strict=True), 1):
        if len(set(texts)) == len(texts) or any(map(is_numeric, texts)):
            return None  # levels of a design repeat, and an import never left a number bare
        headers, _, levels = zip(*(text.rpartition(" ") for text in texts), strict=True)
        if len(set(headers)) == 1 and all(map(is_numeric, levels)):
            columns.append([(headers[0], level) for level in levels])
        else:
            columns.append([(f"Factor {factor_number}", text) for text in texts])
    if len({column[0][0] for column in columns}) < len(columns):
        return None
    return [list(levels) for levels in zip(*columns, strict=True)]


def _build_log(grade_codes: str, seed: int) -> list[tuple[int, int, str]]:
    """Build the log. The GUI presented records in the random order of `seed`; other judgements were imported."""
    order = np.random.RandomState(seed).permutation(len(grade_codes)).tolist()
    prefix_length = next(
        (index for index, record_index in enumerate(order) if grade_codes[record_index] == "-"), len(order)
    )
    imported_indices = [
        record_index for record_index in sorted(order[prefix_length:]) if grade_codes[record_index] != "-"
    ]
    if imported_indices and prefix_length < _MIN_RANDOM_PREFIX:
        imported_indices, prefix_length = sorted(imported_indices + order[:prefix_length]), 0
    random_entries = [
        (record_index, int(grade_codes[record_index]), "random") for record_index in order[:prefix_length]
    ]
    return [
        (record_index, int(grade_codes[record_index]), "imported") for record_index in imported_indices
    ] + random_entries


def _build_label_sets(log: list[tuple[int, int, str]], population_size: int) -> list[JsonObject]:
    """Build label sets, marking the old sample as random so that it leads format 2's different random order."""
    imported_count = sum(origin == "imported" for _, _, origin in log)
    spans = ((0, imported_count, "unknown"), (imported_count, len(log), "random"))
    return [
        {"name": "", "start": start, "stop": stop, "population": population_size, "chosen": selection_method}
        for start, stop, selection_method in spans
        if start < stop
    ]


def _mark_suggested_terms(collection: JsonObject) -> None:
    """Mark each term that contains a suggested word as suggested, as format 1 assumed."""
    suggestions = collection.get("suggested")
    words = (
        {word.casefold() for suggestion in suggestions["terms"] for word in suggestion["words"]}
        if suggestions
        else set()
    )
    collection["terms"] = [
        {"text": text, "suggested": not words.isdisjoint(text.casefold().split(" or "))}
        for text in collection.get("terms", ())
    ]
    if suggestions and collection["log"]:
        suggestions["learned_from"] = len(collection["log"])
    else:
        collection["suggested"] = None  # the judgements behind the weights had been cleared
