"""Recall after edits that were made with the sample in view, and the default cost of strategy advice."""

import json
from copy import replace

import numpy as np
import pytest

from core.analysis.retrieval.advisor import compute_evaluation
from core.analysis.retrieval.decision import compute_decision
from core.io.project import project_file
from core.io.records.record_import import read_records
from core.io.records.record_merge import merge_record_files
from core.project.project import create_empty_project
from core.project.retrieval import editing as search_editing
from core.project.retrieval.defaults import create_blank_retrieval
from core.project.retrieval.strategy_editing import set_strategy, set_text
from core.retrieval.records import Record
from core.retrieval.strategy.pruning import is_zero_truncated
from tests import simulated
from tests.paths import REGRESSION_DIRECTORY, SAMPLE_DIRECTORY

FULL_TEXT = " OR ".join(f"term{number}z" for number in range(60))
PRUNED_TEXT = (REGRESSION_DIRECTORY / "pruned_strategy.txt").read_text("utf-8")
TRUE_PRUNED_RECALL = 0.45


def build_evaluation(search):
    return compute_evaluation(search)


def get_relevant_counts(search):
    return compute_decision(search).analysis.estimates.data.cells[:, 1].tolist()


def build_search(relevant_titles, irrelevant_titles, unjudged_titles=()):
    """Build a search whose judged records are a random sample. A number makes each title unique."""
    titles = [*relevant_titles, *irrelevant_titles, *unjudged_titles]
    records = tuple(Record(f"{title} {number}") for number, title in enumerate(titles))
    marks = "1" * len(relevant_titles) + "0" * len(irrelevant_titles) + "-" * len(unjudged_titles)
    search = simulated.make_judged_retrieval(records, np.zeros(len(titles)), len(titles) - len(unjudged_titles))
    return replace(search, collection=replace(search.collection, log=simulated.make_judgement_log(marks)))


@pytest.fixture(scope="module")
def unpruned():
    search = merge_record_files(
        create_blank_retrieval(), [read_records(REGRESSION_DIRECTORY / "pruned_records.csv")]
    ).retrieval
    return set_text(search_editing.set_selection_method(search, 0, "random"), FULL_TEXT)


def test_recall_interval_contains_the_truth_after_pruning(unpruned):
    assert build_evaluation(unpruned).overfitted_count == 0
    search = replace(set_text(unpruned, PRUNED_TEXT), cost=0.15)  # at which the table retrieves the block alone
    for recall in (build_evaluation(search).rates.recall, compute_decision(search).performance.recall):
        assert recall.lower < TRUE_PRUNED_RECALL < recall.upper and recall.mean < 0.6
        assert recall.upper == 1  # the uncorrected interval's, since the sample shows no miss


def test_batch_detects_a_strategy_that_was_pruned_elsewhere(batch):
    arguments = (
        REGRESSION_DIRECTORY / "pruned_records.csv",
        "--labels=random",
        "--strategy",
        REGRESSION_DIRECTORY / "pruned_strategy.txt",
    )
    strategy = batch("decide", *arguments)["strategy"]
    assert strategy["recall"]["lower"] < TRUE_PRUNED_RECALL < strategy["recall"]["upper"]
    assert any("deleted" in note for note in strategy["notes"])


def test_zero_truncation_test_compares_with_chaos_bound():
    # f₁ = 11 and f₂ = 10 give a mean of 5, for which P(X ≤ 1) = 0.040 and P(X ≤ 2) = 0.125.
    counts = [1] * 11 + [2] * 10
    assert [is_zero_truncated(counts + [0] * zero_count) for zero_count in range(3)] == [True, True, False]
    assert not is_zero_truncated([]) and not is_zero_truncated([1] * 20 + [0] * 30)


@pytest.fixture
def birds():
    """`wren` has one relevant hit, `crow` has none, and `rook` matches only records that are not about nests."""
    relevant_titles = ["owl nest"] * 5 + ["wren nest", "gull nest"]
    return build_search(relevant_titles, ["soil"] * 30, ["crow nest"] * 20 + ["rook"] * 20 + ["soil"] * 20)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["(owl OR wren OR crow) AND nest", "(owl OR wren) AND nest"], [5]),
        (["owl OR wren OR crow", "owl OR wren OR cr", "owl OR wren OR", "owl OR wren"], [5]),
        (["owl OR wren OR crow", "", "owl OR wren"], [5]),
        (["owl\nwren\ncrow\nor/1-3", "owl\nwren\ncrow\nor/1-2"], [5]),
        (["(owl OR wren OR rook) AND nest", "(owl OR wren) AND nest"], []),
        (["owl OR wren OR crwo", "owl OR wren"], []),
        (["owl OR wren OR crow", "owl OR wren", "owl OR wren OR crow"], []),
        (["owl OR wren OR crow", "owl OR wren OR crowd"], []),
        (["crow OR gull", "owl OR wren"], []),
    ],
)
def test_a_sole_relevant_hit_counts_as_missed_only_after_a_deletion_that_loses_records(birds, texts, expected):
    for text in texts:
        birds = set_text(birds, text)
    assert np.flatnonzero(build_evaluation(birds).pruned).tolist() == expected


@pytest.mark.parametrize(("text", "expected"), [("owl OR wren OR nest OR tree", []), ("owl OR wren", [5])])
def test_a_term_needed_by_one_record_counts_only_if_redundant_terms_are_deleted(text, expected):
    """Only record 5 needs `wren`. `nest` and `tree` add no relevant record, and `crow` has no relevant hit."""
    search = build_search(["owl nest tree"] * 4 + ["owl wren", "wren"], ["sand"] * 30, ["crow"] * 20)
    search = set_text(search, "owl OR wren OR crow OR nest OR tree")
    assert np.flatnonzero(build_evaluation(set_text(search, text)).pruned).tolist() == expected


def test_terms_deleted_before_any_judgement_are_not_recorded(birds):
    search = set_text(set_text(search_editing.clear_judgements(birds), "owl OR wren OR crow"), "owl OR wren")
    assert search.collection.strategy.tested_terms == ()


def test_deleting_words_from_a_classifier_is_corrected_too(birds):
    search = search_editing.add_classifier(birds, "owl OR wren OR crow")
    assert get_relevant_counts(search) == [1, 6]
    assert get_relevant_counts(search_editing.rename_classifier(search, 0, "owl OR wren")) == [2, 5]


def test_batch_remembers_deleted_terms_in_a_project(batch, file_writer, birds, tmp_path):
    project_file.save_project(first := tmp_path / "a.kakushin", replace(create_empty_project(), retrieval=birds))
    for text, path in (("owl OR wren OR crow", tmp_path / "b.kakushin"), ("owl OR wren", tmp_path / "c.kakushin")):
        batch("decide", first, "--strategy", file_writer(text, "strategy.txt"), "--save", path)
        first = path
    assert [category["counts"][1] for category in batch("decide", first)["categories"]] == [2, 5]


FIRST_BLOCK = "(study OR trial OR survey OR review OR report)"


@pytest.fixture
def widened():
    """The second block missed 4 of 13 relevant records, which were viewed, and then it was widened to find 3."""
    search = build_search(["study owl"] * 9 + ["study wren"] * 3 + ["study gull"], ["study soil"] * 30)
    search = set_text(search, f"{FIRST_BLOCK} AND owl")
    return set_text(search, f"{FIRST_BLOCK} AND (owl OR wren)", build_evaluation(search).records_to_hold_out)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([], [0, 0, 4, 9]),
        (["owl OR wren"], [4, 9]),
        ([f"(owl OR wren) AND {FIRST_BLOCK}"], [0, 4, 0, 9]),
        ([f"stud* AND {FIRST_BLOCK} AND (owl OR wren)"], [0, 0, 0, 0, 0, 0, 4, 9]),
        ([FIRST_BLOCK, f"{FIRST_BLOCK} AND (ow* OR wre*)"], [0, 0, 4, 9]),
        ([f"({FIRST_BLOCK} AND owl) OR wren"], [4, 9]),
        (["", "soil", f"(owl OR wren) AND {FIRST_BLOCK}"], [0, 4, 0, 9]),
    ],
)
def test_held_out_records_follow_their_block(widened, texts, expected):
    for text in texts:
        widened = set_text(widened, text)
    assert get_relevant_counts(widened) == expected
    assert build_evaluation(widened).rates.recall.mean == 9 / 13


def test_held_out_records_follow_their_block_when_misses_are_viewed_after_every_edit(widened):
    for text in (f"(owl OR wren) AND {FIRST_BLOCK}", "owl OR wren", "owl OR wren OR gull"):
        widened = set_text(widened, text, build_evaluation(widened).records_to_hold_out)
    assert get_relevant_counts(widened) == [4, 9]


def test_format_2_block_positions_become_ids(widened, tmp_path):
    project_file.save_project(path := tmp_path / "a.kakushin", replace(create_empty_project(), retrieval=widened))
    assert project_file.load_project(path).retrieval.collection.strategy == widened.collection.strategy
    sample = (SAMPLE_DIRECTORY / "version-2.kakushin").read_text("utf-8")
    sample_header, (saved_json, *records) = json.loads(sample.splitlines()[0]), path.read_text("utf-8").splitlines()
    saved_json = json.loads(saved_json)["project"]["search"]["collection"]
    strategy = {name: saved_json["strategy"][name] for name in ("text", "withheld", "fitted_words", "classifiers")}
    log = [[record, int(record < 13), "imported"] for record in range(len(records))]
    sample_header["project"]["search"]["collection"] = {"log": log, "terms": saved_json["terms"], "strategy": strategy}
    path.write_text("\n".join([json.dumps(sample_header | {"records": len(records)}), *records]), "utf-8")
    search = project_file.load_project(path).retrieval
    assert get_relevant_counts(search) == [0, 0, 4, 9]
    assert get_relevant_counts(set_text(search, "owl OR wren")) == [4, 9]
    stale_strategy = replace(search.collection.strategy, text="owl OR wren")  # as format 2 saved it after the deletion
    assert get_relevant_counts(set_strategy(search, stale_strategy)) == [4, 9]


@pytest.fixture
def lossy():
    """The block `nurse` saves 200 wasted reads, and loses 36 of 41 relevant records."""
    return build_search(["cue nurse"] * 5 + ["cue pilot"] * 36, ["cue pilot"] * 200 + ["soil nurse"] * 1_000)


def test_the_first_strategy_replaces_only_the_default_cost(lossy):
    search = set_text(lossy, "cue AND nurse")
    assert (search.cost, [block.reduces_loss for block in build_evaluation(search).blocks]) == (0.02, [True, False])
    assert set_text(replace(search, cost=1.0), "cue AND nurs*").cost == 1
    assert set_text(replace(lossy, cost=0.3), "cue").cost == 0.3
    assert set_text(search_editing.update_screening(lossy, cost=0.05), "cue").cost == 0.05


def test_batch_strategy_options_default_to_the_screening_cost(batch, file_writer, lossy, tmp_path):
    records, strategy = simulated.write_records(tmp_path / "r.csv", lossy), file_writer("cue AND nurse", "strategy.txt")
    for options, cost, expected_keep in (([], 0.02, False), (["--cost=1"], 1, True)):
        output = batch("decide", records, "--strategy", strategy, *options)
        assert (output["cost"], output["strategy"]["blocks"][1]["keep"]) == (cost, expected_keep)
    assert batch("decide", records, "--suggest-strategy")["cost"] == 0.02
    assert batch("decide", records, "--term=cue")["cost"] == 1
