"""The stored keys, field orders, omitted defaults and enumerated values of project files never change.

schema-2.json describes the types of release 0.2.0, into which format 1 migrates. schema-3.json has what format 3 adds.
"""

import json

import pytest

from core.io.project import project_file
from core.retrieval.judgement_log import Judgement
from core.retrieval.records import Record
from tests.core.io.stored_schema import describe_schema
from tests.paths import SAMPLE_DIRECTORY

# An array stores positions, so its fields may be renamed. This maps the released names to the current ones.
RENAMED_ARRAY_FIELDS = {
    "judgement": {"record": "record_index"},
    "file.project.search.collection.strategy.withheld": {"record": "fingerprint", "blocks": "block_indices"},
    "file.project.study.preparations.steps.recodes": {"old": "old_value", "new": "new_value"},
}


@pytest.fixture(scope="module")
def schema():
    return describe_schema({"file": project_file._Header, "record": Record, "judgement": Judgement})


@pytest.fixture(params=[2, 3])
def expected(request):
    return json.loads((SAMPLE_DIRECTORY / f"schema-{request.param}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("section", ["keys", "values"])
def test_no_stored_key_or_value_is_removed(schema, expected, section):
    missing_entries = [
        (path, name)
        for path, names in expected[section].items()
        for name in names
        if name not in schema[section].get(path, ())
    ]
    assert missing_entries == []


def test_array_fields_keep_their_positions(schema, expected):
    for path, names in expected["arrays"].items():
        expected_names = [RENAMED_ARRAY_FIELDS.get(path, {}).get(name, name) for name in names]
        assert schema["arrays"][path][: len(names)] == expected_names, path


def test_omitted_defaults_are_unchanged(schema, expected):
    assert {path: schema["defaults"].get(path, "required") for path in expected["defaults"]} == expected["defaults"]
