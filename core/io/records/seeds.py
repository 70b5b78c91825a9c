"""Import seed papers, which are known to be relevant before screening."""

from copy import replace
from dataclasses import dataclass
from pathlib import Path

from core.common.messages import tr
from core.common.progress import ProgressCallback, ignore_progress
from core.io.records.record_import import read_records
from core.project.retrieval import editing
from core.retrieval.duplicates.citation import Citation
from core.retrieval.duplicates.search import DuplicateIndex
from core.retrieval.judgement_log import Judgement
from core.retrieval.provenance import get_last_update_number
from core.retrieval.retrieval_project import RecordSource, RetrievalProject
from core.retrieval.searches import Search, assign_source


@dataclass(frozen=True)
class SeedImport:
    """The project after importing seed papers, and a summary for the user."""

    retrieval: RetrievalProject
    summary: str


def import_seeds(retrieval: RetrievalProject, path: Path, progress: ProgressCallback = ignore_progress) -> SeedImport:
    """Grade the file's papers as relevant, unless it excludes them, and add those that the collection lacks."""
    file = read_records(path, progress=progress)
    collection, max_grade = retrieval.collection, len(retrieval.grades) - 1
    excluded_indices = {
        entry.record_index for entry in file.judgements.iter_entries(len(retrieval.grades)) if entry.grade == 0
    }
    seed_records = [record for record_index, record in enumerate(file.records) if record_index not in excluded_indices]
    records, duplicate_index, judgements = list(collection.records), DuplicateIndex(collection.records), {}
    sources = collection.sources
    if collection.records and not sources:
        sources = (RecordSource(tr("Earlier records"), len(collection.records)),)
    for seed_record in assign_source(seed_records, len(sources)):
        citation = Citation(seed_record)
        duplicate = duplicate_index.find_duplicate(citation)
        position = duplicate[0] if duplicate else len(records)
        if not duplicate:
            records.append(seed_record)
            duplicate_index.add_citation(citation, position)
        previous_judgement = collection.get_judgement(position) if position < len(collection.records) else None
        grade = previous_judgement.grade if previous_judgement and previous_judgement.grade > 0 else max_grade
        judgements[position] = Judgement(position, grade, "seed", previous_judgement.note if previous_judgement else "")
    added_count = len(records) - len(collection.records)
    if added_count:
        search = Search(tr("Known papers"), kind="other", update_number=get_last_update_number(collection))
        sources = (*sources, RecordSource(file.name, added_count, is_seed_source=True, search=search))
        retrieval = editing.update_collection(retrieval, records=tuple(records), sources=sources)
    retrieval = editing.import_judgements(retrieval, judgements.values(), file.name, selection_method="picked")
    summary = tr("Known papers: {count}.", count=len(judgements))
    if added_count:
        summary += " " + tr("Of them, {count} were not in the collection and are added to it.", count=added_count)
    return SeedImport(replace(retrieval, source="records"), summary)
