"""Build the blinded copy of a project that a colleague works in."""

from collections import Counter
from copy import replace

import numpy as np

from core.common.messages import InputError, tr
from core.common.numbers import BoolArray
from core.project.retrieval.team_editing import add_review
from core.retrieval.judgement_log import Judgement, JudgementLog
from core.retrieval.retrieval_project import Collection, RetrievalProject, create_blank_table
from core.retrieval.team import OWNER, Stage, Team


def select_reviewer_subset(collection: Collection, pool_mask: BoolArray, fraction: float) -> BoolArray:
    """Return a mask of a random `fraction` of the records in `pool_mask`. A larger subset contains a smaller one."""
    # A second seed word keeps the subset independent of the random sample. RandomState's stream is frozen.
    random_keys = np.random.RandomState([collection.seed % 2**32, 1]).random_sample(len(collection.indices_by_id))
    pool_indices = np.flatnonzero(pool_mask)
    order = pool_indices[np.argsort(random_keys[collection.record_ids[pool_indices]])]
    return np.isin(np.arange(len(pool_mask)), order[: int(np.ceil(round(fraction * len(order), 6)))])


def _get_earlier_entries(collection: Collection, colleague: str, stage: Stage, indices: list[int]) -> list[Judgement]:
    """Return the current entries of `colleague` for the records at `indices`, renumbered as in the copy.

    They were read in another copy, so their order is no evidence for this one's stopping rules.
    """
    entries = [
        replace(entry, record_index=copy_index, origin="imported")
        for reviewer in collection.get_decisions(stage).reviewers[1:]
        if reviewer.name == colleague
        for copy_index, record_index in enumerate(indices)
        if (entry := reviewer.get_judgement(record_index))
    ]
    return sorted(entries, key=lambda entry: entry.time)


def create_reviewer_copy(
    retrieval: RetrievalProject, colleague: str, stage: Stage, record_mask: BoolArray
) -> RetrievalProject:
    """Return a project of the records in `record_mask`, owned by `colleague`, with nobody else's judgements.

    The records' extra columns, the terms, the strategy and the typed totals stay behind, since they reveal judgements.
    """
    collection, indices = retrieval.collection, np.flatnonzero(record_mask).tolist()
    if not indices:
        raise InputError(tr("There are no such records to send."))
    records = tuple(replace(collection.records[record_index], other=(), originals=()) for record_index in indices)
    row_counts = Counter(source_index for record in records for source_index in record.source_indices)
    copied_collection = Collection(
        records,
        JudgementLog(_get_earlier_entries(collection, colleague, "screening", indices)),
        seed=collection.seed,
        sample_size=collection.sample_size,
        is_example=collection.is_example,
        sources=tuple(
            replace(source, record_count=row_counts[source_index], duplicate_count=0, excluded_count=0)
            for source_index, source in enumerate(collection.sources)
        ),
        team=Team(colleague, assigned_stage=stage, sender_ids=tuple(collection.record_ids[indices].tolist())),
    )
    reviewer_copy = RetrievalProject(
        retrieval.grades,
        create_blank_table(("A",), len(retrieval.grades)),
        copied_collection,
        source="records",
        screening=replace(
            retrieval.screening, reports_not_retrieved=0, reports_excluded=None, report_reasons=(), studies=None
        ),
    )
    return add_review(
        reviewer_copy, OWNER, "full-text", _get_earlier_entries(collection, colleague, "full-text", indices)
    )
