"""The names of full-text outcomes, the exclusion reasons on offer, and the tables of included and excluded studies."""

from core.common.messages import tr
from core.common.naming import get_natural_sort_key
from core.reporting.results import ResultTable, TableEntry, make_integer_entry
from core.reporting.retrieval.search_log import format_record_sources
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.retrieval_project import Collection, RetrievalProject
from core.retrieval.screening.reasons import list_used_reasons
from core.retrieval.studies import get_study_names
from core.retrieval.team import EXCLUDED, INCLUDED, NOT_RETRIEVED, Stage


def get_outcome_names() -> dict[int, str]:
    """Return the display name of each full-text outcome."""
    return {
        UNJUDGED: tr("Sought"),
        NOT_RETRIEVED: tr("Not retrieved"),
        EXCLUDED: tr("Excluded"),
        INCLUDED: tr("Included in review"),
    }


def list_offered_reasons(retrieval: RetrievalProject, stage: Stage) -> list[str]:
    """Return the criteria's exclusion reasons, or else the usual ones, then the others that the owner has used."""
    defaults = [tr("Wrong topic"), tr("Wrong population"), tr("Wrong study design"), tr("Wrong publication type")]
    reasons = [criterion.reason for criterion in retrieval.screening.criteria] or defaults
    return list(dict.fromkeys([*reasons, *list_used_reasons(retrieval.collection.get_decisions(stage).owner)]))


def _build_report_table(collection: Collection, title: str, outcomes: tuple[int, ...]) -> ResultTable:
    """Tabulate the reports whose decision is in `outcomes`, one per row, sorted by study."""
    decisions, has_reasons = collection.get_decisions("full-text"), INCLUDED not in outcomes
    studies = [
        (name, index) for index, name in get_study_names(collection).items() if decisions.grades[index] in outcomes
    ]
    rows: list[list[TableEntry]] = []
    for study, index in sorted(studies, key=lambda item: get_natural_sort_key(item[0])):
        record, judgement = collection.records[index], decisions.get_judgement(index)
        reason = (judgement and judgement.reason) or get_outcome_names()[int(decisions.grades[index])]
        note = judgement.note if judgement else ""
        rows.append([
            study, *([reason] if has_reasons else []), "; ".join(record.authors), record.year, record.title,
            record.journal, record.volume, record.issue, record.pages, record.doi, record.pmid,
            format_record_sources(collection, record), make_integer_entry(index + 1),
            f"{tr('Open conflict.')} {note}".strip() if decisions.is_conflict[index] else note,
        ])  # fmt: skip
    headers = [
        tr("Study"), *([tr("Reason")] if has_reasons else []), tr("Authors"), tr("Year"), tr("Title"), tr("Journal"),
        tr("Volume"), tr("Issue"), tr("Pages"), "DOI", "PMID", tr("Found by"), tr("Record"), tr("Note"),
    ]  # fmt: skip
    return ResultTable(title, headers, rows)


def build_study_tables(collection: Collection) -> list[ResultTable]:
    """Build the tables of included and of excluded studies, then those of unassessed reports if there are any."""
    unassessed_table = _build_report_table(collection, tr("Reports not assessed"), (NOT_RETRIEVED, UNJUDGED))
    return [
        _build_report_table(collection, tr("Included studies"), (INCLUDED,)),
        _build_report_table(collection, tr("Excluded studies"), (EXCLUDED,)),
        *([unassessed_table] if unassessed_table.rows else []),
    ]
