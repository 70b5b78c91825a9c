"""The order in which records are presented for screening."""

import numpy as np

from core.common.numbers import BoolArray, IntArray
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.retrieval_project import Collection


def get_skipped_mask(collection: Collection) -> BoolArray:
    """Return a mask of the records that were presented and left unjudged."""
    log = collection.log
    was_presented = np.append(log.match_origin("ranked") | log.match_origin("random"), False)
    skipped_mask: BoolArray = (collection.own_grades == UNJUDGED) & was_presented[
        collection.current_judgements.last_entry_indices
    ]
    return skipped_mask


def get_pending_records(collection: Collection, order: IntArray) -> IntArray:
    """Return the unjudged records in `order`, with skipped records last, earliest skip first."""
    unjudged_indices = order[collection.own_grades[order] == UNJUDGED]
    is_skipped = get_skipped_mask(collection)[unjudged_indices]
    skipped_indices = unjudged_indices[is_skipped]
    return np.r_[
        unjudged_indices[~is_skipped],
        skipped_indices[np.argsort(collection.current_judgements.last_entry_indices[skipped_indices])],
    ]


def get_visited_records(collection: Collection) -> IntArray:
    """Return the indices of the judged and skipped records, in order of presentation."""
    current_judgements = collection.current_judgements
    record_indices = np.flatnonzero((current_judgements.grades != UNJUDGED) | get_skipped_mask(collection))
    return record_indices[
        np.argsort(
            np.minimum(current_judgements.first_entry_indices, current_judgements.last_entry_indices)[record_indices]
        )
    ]
