"""The grouping of full-text reports into studies."""

import re
from collections import Counter
from copy import replace
from itertools import count
from string import ascii_lowercase

import numpy as np

from core.common.messages import format_excerpt
from core.common.numbers import BoolArray
from core.retrieval.eligibility import ReportDetails
from core.retrieval.records import Record
from core.retrieval.retrieval_project import Collection

_TRAILING_INITIALS_PATTERN = re.compile(r" (?:[A-Z]\.?[- ]?){1,4}$")


def index_report_details(collection: Collection) -> dict[int, ReportDetails]:
    """Map record indices to their details. Merged duplicates fill each other's empty fields."""
    details_by_index: dict[int, ReportDetails] = {}
    indices_by_id = collection.indices_by_id
    for details in collection.reports:
        if 0 <= details.record_id < len(indices_by_id) and (index := int(indices_by_id[details.record_id])) >= 0:
            first_details = details_by_index.get(index, details)
            details_by_index[index] = replace(
                first_details,
                study=first_details.study or details.study,
                pdf_path=first_details.pdf_path or details.pdf_path,
            )
    return details_by_index


def _format_author_year(record: Record) -> str:
    """Return the first author's surname and the year, or the start of the title if there is no author."""
    surname = _TRAILING_INITIALS_PATTERN.sub("", record.authors[0].partition(",")[0]) if record.authors else ""
    return f"{format_excerpt(surname or record.title or record.abstract, 30)} {record.year}".strip()


def get_study_names(collection: Collection) -> dict[int, str]:
    """Map the index of each sought record to its study's name. Ungrouped reports get distinct author–year names."""
    assigned_names = {index: details.study for index, details in index_report_details(collection).items()}
    spellings = {study_name.casefold(): study_name for study_name in assigned_names.values() if study_name}
    indices = np.flatnonzero(collection.sought_mask).tolist()
    stems = {
        index: _format_author_year(collection.records[index]) for index in indices if not assigned_names.get(index)
    }
    stem_counts = Counter(map(str.casefold, [*stems.values(), *spellings]))
    used_names, suffix_numbers = {*stem_counts}, {stem: count() for stem in stem_counts}
    study_names = {}
    for index in indices:
        if index not in stems:
            study_names[index] = spellings[assigned_names[index].casefold()]
            continue
        study_name = stem = stems[index]
        while stem_counts[stem.casefold()] > 1 and study_name.casefold() in used_names:
            suffix_number = next(suffix_numbers[stem.casefold()])
            has_letter = stem[-1:].isdigit() and suffix_number < len(ascii_lowercase)
            study_name = stem + ascii_lowercase[suffix_number] if has_letter else f"{stem} ({suffix_number + 1})"
        used_names.add(study_name.casefold())
        study_names[index] = study_name
    return study_names


def count_studies(study_names: dict[int, str], mask: BoolArray) -> int:
    """Count the distinct studies of the sought records in `mask`."""
    return len({study_names[index] for index in np.flatnonzero(mask).tolist()})
