"""List a collection's merges, open pairs and refused pairs, for review."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from core.retrieval.duplicates.search import DuplicatePair
from core.retrieval.records import MatchReason, OriginalRecord
from core.retrieval.retrieval_project import Collection

type PairStatus = Literal["possible", "certain", "merged", "distinct"]


@dataclass(frozen=True)
class ListedPair:
    """Two records as imported. If they are merged, `first` is the survivor."""

    status: PairStatus
    reason: MatchReason | None
    first: OriginalRecord
    second: OriginalRecord


def list_pairs(collection: Collection, open_pairs: Iterable[DuplicatePair] = ()) -> list[ListedPair]:
    """List the possible and then the certain `open_pairs`, followed by the merges and the refused pairs."""
    indices = collection.indices_by_id

    def get_original(record_id: int) -> OriginalRecord:
        originals = collection.get_originals(int(indices[record_id]))
        return next(original for original in originals if original.record_id == record_id)

    listed_pairs = [
        ListedPair(
            "certain" if pair.is_certain else "possible",
            pair.reason,
            collection.get_originals(pair.first_position)[0],
            collection.get_originals(pair.second_position)[0],
        )
        for pair in sorted(open_pairs, key=lambda pair: pair.is_certain)
    ]
    listed_pairs += [
        ListedPair("merged", original.reason, record.originals[0], original)
        for record in collection.records
        for original in record.originals[1:]
    ]
    return listed_pairs + [
        ListedPair("distinct", None, get_original(first_id), get_original(second_id))
        for first_id, second_id in collection.merge_history.distinct_pairs
    ]
