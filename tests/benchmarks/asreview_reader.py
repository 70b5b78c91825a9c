"""Peer script: load exported files with ASReview's own readers."""

import json
import sys

import asreview
from asreview.data.ris import RISReader
from asreview.data.tabular import CSVReader


def read_fields(path):
    """Return the title, abstract, year and label of each record in the RIS or CSV file at `path`."""
    records = (RISReader if path.endswith(".ris") else CSVReader).read_records(path, dataset_id="export")
    return [[record.title or "", record.abstract or "", record.year, record.included] for record in records]


if __name__ == "__main__":
    print(json.dumps([asreview.__version__, [read_fields(path) for path in json.load(sys.stdin)["paths"]]]))
