"""Edits of a review's searches, inclusion criteria, studies and linked PDF files."""

from collections.abc import Iterable, Mapping
from copy import replace

from core.common import limits
from core.common.messages import InputError, format_excerpt, tr
from core.project.retrieval.editing import update_collection, update_screening
from core.retrieval.eligibility import MAX_CRITERIA, Criterion, ReportDetails
from core.retrieval.retrieval_project import RetrievalProject
from core.retrieval.searches import Search
from core.retrieval.studies import get_study_names, index_report_details


def set_searches(retrieval: RetrievalProject, searches: Mapping[int, Search]) -> RetrievalProject:
    """Set the search of each source whose index is in `searches`."""
    sources = enumerate(retrieval.collection.sources)
    return update_collection(
        retrieval,
        sources=tuple(
            replace(source, search=searches.get(source_index, source.search)) for source_index, source in sources
        ),
    )


def set_criteria(retrieval: RetrievalProject, rows: Iterable[tuple[str, str]]) -> RetrievalProject:
    """Set the criteria from (text, exclusion reason) `rows`. Blank rows are ignored, and a blank reason is derived."""
    criteria = []
    for text, reason in ((text.strip(), reason.strip()) for text, reason in rows):
        if text:
            criteria.append(Criterion(text, reason or tr("Not met: {criterion}", criterion=text)))
        elif reason:
            raise InputError(tr("The reason “{reason}” needs its criterion.", reason=format_excerpt(reason)))
    limits.check_limit(len(criteria), MAX_CRITERIA, tr("criteria"))
    return update_screening(retrieval, criteria=tuple(criteria))


def _update_reports(retrieval: RetrievalProject, record_indices: list[int], **field_values: str) -> RetrievalProject:
    """Apply `field_values` to the details of the records at `record_indices` and of their merged duplicates."""
    collection = retrieval.collection
    details_by_id, indices_by_id = {report.record_id: report for report in collection.reports}, collection.indices_by_id
    merged_ids = [
        record_id
        for record_id in details_by_id
        if 0 <= record_id < len(indices_by_id) and indices_by_id[record_id] in record_indices
    ]
    for record_id in {*merged_ids, *collection.record_ids[record_indices].tolist()}:
        details = details_by_id.get(record_id, ReportDetails(record_id))
        details_by_id[record_id] = ReportDetails(
            record_id, field_values.get("study", details.study), field_values.get("pdf_path", details.pdf_path)
        )
    reports = tuple(details for _, details in sorted(details_by_id.items()) if details.study or details.pdf_path)
    return update_collection(retrieval, reports=reports)


def link_pdf(retrieval: RetrievalProject, record_index: int, pdf_path: str) -> RetrievalProject:
    """Link the file at `pdf_path` to a record. An empty path removes the link."""
    return _update_reports(retrieval, [record_index], pdf_path=pdf_path)


def assign_study(retrieval: RetrievalProject, record_index: int, study_name: str) -> RetrievalProject:
    """Put a report in the study `study_name`, with any reports of that name. An empty name ungroups it."""
    study_name, study_names = " ".join(study_name.split()), get_study_names(retrieval.collection)
    if not study_name and record_index not in index_report_details(retrieval.collection):
        return retrieval
    member_indices = [
        index for index, study in study_names.items() if study_name and study.casefold() == study_name.casefold()
    ]
    spelling = next((study_names[index] for index in member_indices if index != record_index), study_name)
    return _update_reports(retrieval, [record_index, *member_indices], study=spelling)
