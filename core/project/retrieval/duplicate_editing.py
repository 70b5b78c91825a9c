"""Merge duplicate records, separate them again, and choose which one survives. Record ids never change."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import replace
from functools import reduce

import numpy as np

from core.common.messages import tr
from core.common.numbers import IntArray
from core.project.retrieval import editing
from core.retrieval.duplicates.combination import combine_judgements, combine_records
from core.retrieval.duplicates.listing import ListedPair
from core.retrieval.duplicates.search import DuplicatePair
from core.retrieval.judgement_log import UNJUDGED, Judgement, JudgementLog
from core.retrieval.records import OriginalRecord
from core.retrieval.retrieval_project import Collection, RecordSource, RetrievalProject

type Group = Sequence[OriginalRecord]
"""The originals of one record, the survivor first."""


def merge_pairs(retrieval: RetrievalProject, duplicate_pairs: Iterable[DuplicatePair]) -> RetrievalProject:
    """Merge each pair, and so each chain of pairs, into its earliest record."""
    collection = retrieval.collection
    survivor_positions: dict[int, int] = {}
    groups: dict[int, list[OriginalRecord]] = {}

    def find_survivor(position: int) -> int:
        while position in survivor_positions:
            position = survivor_positions[position]
        return position

    for pair in duplicate_pairs:
        first_position, second_position = sorted(map(find_survivor, (pair.first_position, pair.second_position)))
        if first_position == second_position:
            continue
        survivor_positions[second_position] = first_position
        primary_original, *other_originals = groups.pop(second_position, None) or collection.get_originals(
            second_position
        )
        groups.setdefault(first_position, list(collection.get_originals(first_position))).extend(
            [
                replace(primary_original, reason=pair.reason, is_certain=pair.is_certain),
                *(
                    replace(original, is_certain=original.is_certain and pair.is_certain)
                    for original in other_originals
                ),
            ]
        )
    if not groups:
        return retrieval
    judgements = get_current_judgements(collection, [*groups, *survivor_positions])
    merged_retrieval = _regroup_records(retrieval, list(groups.values()))
    indices = merged_retrieval.collection.indices_by_id
    history = merged_retrieval.collection.merge_history
    distinct_pairs = tuple(pair for pair in history.distinct_pairs if indices[pair[0]] != indices[pair[1]])
    merged_retrieval = editing.update_collection(
        merged_retrieval, merge_history=replace(history, distinct_pairs=distinct_pairs)
    )
    return log_combined_judgements(merged_retrieval, judgements)


def separate_records(retrieval: RetrievalProject, id_pairs: Iterable[tuple[int, int]]) -> RetrievalProject:
    """Mark each pair of record ids as different works. If they are merged, restore the second, with its judgements."""
    collection, id_pairs = retrieval.collection, list(id_pairs)
    indices = collection.indices_by_id
    restored_ids = {second_id for first_id, second_id in id_pairs if indices[first_id] == indices[second_id]}
    positions = sorted({int(indices[record_id]) for record_id in restored_ids})
    entry_ids, derived_entries = get_entry_ids(collection).tolist(), set(collection.merge_history.derived_entries)
    own_entries = _find_own_entries(collection)
    groups: list[Group] = []
    recomputed_ids = set(restored_ids)
    for position in positions:
        survivor, *duplicates = collection.get_originals(position)
        groups.append([survivor, *(original for original in duplicates if original.record_id not in restored_ids)])
        # A judgement that was made on the merged record overrides those of its originals, and stays.
        last_entry = int(collection.current_judgements.last_entry_indices[position])
        if last_entry >= 0 and (last_entry in derived_entries or entry_ids[last_entry] in restored_ids):
            recomputed_ids.update(original.record_id for original in groups[-1])
        groups += [[original] for original in duplicates if original.record_id in restored_ids]
    judgements = {
        record_id: collection.log[own_entries[record_id]] for record_id in sorted(recomputed_ids & own_entries.keys())
    }
    separated_retrieval = (
        log_combined_judgements(_regroup_records(retrieval, groups), judgements) if groups else retrieval
    )
    history = separated_retrieval.collection.merge_history
    distinct_pairs = tuple(sorted({*history.distinct_pairs, *((min(pair), max(pair)) for pair in id_pairs)}))
    return editing.update_collection(separated_retrieval, merge_history=replace(history, distinct_pairs=distinct_pairs))


def choose_survivors(retrieval: RetrievalProject, record_ids: Iterable[int]) -> RetrievalProject:
    """Make each of `record_ids` the survivor of its merged record, which takes its citation and position."""
    collection, groups, indices = retrieval.collection, {}, retrieval.collection.indices_by_id
    for record_id in record_ids:
        position = int(indices[record_id])
        previous_primary, *duplicates = collection.get_originals(position)
        for new_primary in (original for original in duplicates if original.record_id == record_id):
            groups[position] = [
                OriginalRecord(record_id, new_primary.record),
                replace(previous_primary, reason=new_primary.reason, is_certain=new_primary.is_certain),
                *(
                    replace(original, is_certain=original.is_certain and new_primary.is_certain)
                    for original in duplicates
                    if original is not new_primary
                ),
            ]
    return _regroup_records(retrieval, list(groups.values())) if groups else retrieval


def apply_review(
    retrieval: RetrievalProject,
    same_pairs: Iterable[ListedPair],
    distinct_pairs: Iterable[ListedPair],
    survivor_ids: Iterable[int] = (),
) -> RetrievalProject:
    """Separate `distinct_pairs`, merge `same_pairs`, and then let `survivor_ids` survive."""
    retrieval = separate_records(retrieval, [(pair.first.record_id, pair.second.record_id) for pair in distinct_pairs])
    indices = retrieval.collection.indices_by_id.tolist()
    duplicate_pairs = [
        DuplicatePair(
            indices[pair.first.record_id], indices[pair.second.record_id], pair.status == "certain", pair.reason
        )
        for pair in same_pairs
    ]
    return choose_survivors(merge_pairs(retrieval, duplicate_pairs), survivor_ids)


def get_current_judgements(collection: Collection, positions: Iterable[int]) -> dict[int, Judgement]:
    """Return the owner's judgements of the records at `positions`, by the id of the original that was judged."""
    entry_ids, last_entries = get_entry_ids(collection), collection.current_judgements.last_entry_indices
    return {
        int(entry_ids[last_entries[position]]): collection.log[last_entries[position]]
        for position in sorted(positions)
        if last_entries[position] >= 0
    }


def log_combined_judgements(retrieval: RetrievalProject, judgements: Mapping[int, Judgement]) -> RetrievalProject:
    """Give each record the combination of those `judgements`, by record id, that belong to it."""
    collection, ids_by_position = retrieval.collection, dict[int, list[int]]()
    indices, record_ids = collection.indices_by_id, collection.record_ids
    for record_id in judgements:
        ids_by_position.setdefault(int(indices[record_id]), []).append(record_id)
    last_entries = collection.current_judgements.last_entry_indices
    entries: list[Judgement] = []
    entry_ids: list[tuple[int, int]] = []
    for position, member_ids in ids_by_position.items():
        combined: Judgement = reduce(combine_judgements, [judgements[member_id] for member_id in member_ids])
        entry = replace(combined, record_index=position)
        last_entry = collection.log[last_entries[position]] if last_entries[position] >= 0 else None
        if last_entry and (entry.grade, entry.note, entry.reason) == (
            last_entry.grade,
            last_entry.note,
            last_entry.reason,
        ):
            continue
        # Attributing it to a judged original lets an unjudged survivor become unjudged again.
        if (judged_id := max(member_ids, key=lambda member_id: judgements[member_id].grade)) != record_ids[position]:
            entry_ids.append((len(collection.log) + len(entries), judged_id))
        entries.append(entry)
    history, log = collection.merge_history, collection.log.concatenate_entries(entries)
    history = replace(
        history,
        entry_ids=(*history.entry_ids, *entry_ids),
        derived_entries=(*history.derived_entries, *range(len(collection.log), len(log))),
    )
    return editing.update_collection(retrieval, log=log, merge_history=history)


def get_original_grades(collection: Collection) -> IntArray:
    """Return the owner's grade of each original record, by id, whatever its duplicates' grades."""
    grades, own_entries = np.full(len(collection.indices_by_id), UNJUDGED), _find_own_entries(collection)
    grades[list(own_entries)] = collection.log.grades[list(own_entries.values())]
    return grades


def _find_own_entries(collection: Collection) -> dict[int, int]:
    """Map each record id to the log index of the last entry that was made on that original."""
    derived_entries = set(collection.merge_history.derived_entries)
    entry_ids = get_entry_ids(collection).tolist()
    return {record_id: index for index, record_id in enumerate(entry_ids) if index not in derived_entries}


def get_entry_ids(collection: Collection) -> IntArray:
    """Return the id of the original record that each log entry was made on."""
    entry_ids = collection.record_ids[collection.log.record_indices]
    for entry_index, record_id in collection.merge_history.entry_ids:
        entry_ids[entry_index] = record_id
    return entry_ids


def _regroup_records(retrieval: RetrievalProject, groups: Sequence[Group]) -> RetrievalProject:
    """Replace the records that hold the originals in `groups` by one record for each group, in order of id."""
    old_collection = retrieval.collection
    records_by_id = dict(zip(old_collection.record_ids.tolist(), old_collection.records, strict=True))
    survivor_ids = old_collection.get_survivor_ids()
    duplicate_changes: Counter[int] = Counter()
    for group in groups:
        survivor_id = group[0].record_id
        for original in group:
            source_index = original.record.source_indices[0]
            duplicate_changes[source_index] -= original.record_id in survivor_ids
            if original.record_id == survivor_id:
                survivor_ids.pop(survivor_id, None)
            else:
                duplicate_changes[source_index] += 1
                survivor_ids[original.record_id] = survivor_id
                records_by_id.pop(original.record_id, None)
        records_by_id[survivor_id] = combine_records(group)
    sources = old_collection.sources or (RecordSource(tr("Earlier records"), len(old_collection.records)),)
    merged_ids = sorted(survivor_ids)
    new_collection = replace(
        old_collection,
        records=tuple(records_by_id[record_id] for record_id in sorted(records_by_id)),
        merged_positions=tuple(merged_ids),
        survivor_ids=tuple(survivor_ids[record_id] for record_id in merged_ids),
        sources=tuple(
            replace(source, duplicate_count=source.duplicate_count + duplicate_changes[index])
            for index, source in enumerate(sources)
        ),
        # Cross-validation folds depend on position, so suggested terms are discarded with their folds.
        suggestions=None,
        terms=tuple(term for term in old_collection.terms if not term.is_suggested),
    )
    return replace(retrieval, collection=_remap_positions(old_collection, new_collection))


def _remap_positions(old_collection: Collection, new_collection: Collection) -> Collection:
    """Return `new_collection` with the log and import boundaries of `old_collection`, renumbered for its records."""
    entry_ids, new_ids = get_entry_ids(old_collection), new_collection.record_ids
    positions = new_collection.indices_by_id[entry_ids]
    moved_entries = np.flatnonzero(new_ids[positions] != entry_ids)

    def remap_boundary(stop: int) -> int:
        """Return the new count of the records before `stop`. A restored record goes with the rest of its file."""
        if not 0 < stop <= len(old_collection.records):
            return min(stop, len(new_collection.records))
        count = int(np.searchsorted(new_ids, old_collection.record_ids[stop - 1], "right"))
        new_stop = (
            np.searchsorted(new_ids, old_collection.record_ids[stop])
            if stop < len(old_collection.records)
            else len(new_ids)
        )
        while (
            count < new_stop
            and new_collection.records[count].source_indices[0] == old_collection.records[stop - 1].source_indices[0]
        ):
            count += 1
        return count

    return replace(
        new_collection,
        log=JudgementLog(
            replace(entry, record_index=position)
            for entry, position in zip(old_collection.log, positions.tolist(), strict=True)
        ),
        merge_history=replace(
            old_collection.merge_history,
            entry_ids=tuple(zip(moved_entries.tolist(), entry_ids[moved_entries].tolist(), strict=True)),
        ),
        label_sets=tuple(
            replace(
                label_set,
                population_size=remap_boundary(label_set.population_size),
                first_record=remap_boundary(label_set.first_record),
            )
            for label_set in old_collection.label_sets
        ),
        later_imports=tuple(
            replace(later_import, first_record=remap_boundary(later_import.first_record))
            for later_import in old_collection.later_imports
        ),
    )
