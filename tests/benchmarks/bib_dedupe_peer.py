"""Peer script: find the duplicates in CSV files with BibDedupe's default settings, on one core."""

import json
import sys
import time
from importlib.metadata import version

import pandas as pd
from bib_dedupe import bib_dedupe


def find_clusters(path):
    """Return the sets of IDs that BibDedupe would merge, and the CPU seconds from reading the file to those sets."""
    start = time.process_time()
    records = bib_dedupe.prep(pd.read_csv(path), verbosity_level=0, cpu=1)
    matches = bib_dedupe.match(bib_dedupe.block(records, verbosity_level=0, cpu=1), verbosity_level=0, cpu=1)
    return bib_dedupe.cluster(matches, verbosity_level=0), time.process_time() - start


if __name__ == "__main__":
    print(json.dumps([version("bib-dedupe"), [find_clusters(path) for path in json.load(sys.stdin)["paths"]]]))
