"""Peer script: simulate screening with ASReview's default model on a fully labelled collection."""

import json
import sys

import numpy as np
import pandas as pd
from asreview import ActiveLearningCycle
from asreview.models.models import get_ai_config


def iter_reading_orders(titles, abstracts, labels, initial_pairs):
    """Yield one reading order for each initial pair, refitting after every record until all relevant are read."""
    relevant_mask = np.array(labels)
    cycle = ActiveLearningCycle.from_meta(get_ai_config()["value"])
    features = cycle.transform(pd.DataFrame({"title": titles, "abstract": abstracts}))
    for pair in initial_pairs:
        order, unread_indices = list(pair), np.setdiff1d(np.arange(len(relevant_mask)), pair)
        while relevant_mask[unread_indices].any():
            cycle.fit(features[order], relevant_mask[order].astype(int))
            top_index = cycle.rank(features[unread_indices])[0]
            order.append(unread_indices[top_index])
            unread_indices = np.delete(unread_indices, top_index)
        yield np.r_[order, unread_indices]


if __name__ == "__main__":
    print(json.dumps([order.tolist() for order in iter_reading_orders(**json.load(sys.stdin))]))
