"""No interleaving of two people's judging, merging, undoing and importing loses a judgement."""

from itertools import permutations

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from core.project.retrieval import duplicate_editing, editing, team_editing
from core.retrieval.duplicates.search import DuplicatePair
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.team import STAGES
from tests.simulated_reviews import copy_review, create_review, import_numbers, merge_review

REVIEWER_NAMES = "Ann", "Bob"
RECORD_COUNT, LATE_NUMBERS = 6, (6, 7)
names, numbers = st.sampled_from(REVIEWER_NAMES), st.integers(0, RECORD_COUNT + len(LATE_NUMBERS) - 1)


def get_indices(retrieval):
    """Map each simulated record's number to the index of the record that stands for it."""
    collection = retrieval.collection
    return {
        int(original.record.doi.removeprefix("10.1000/sim")): index
        for index in range(len(collection.records))
        for original in collection.get_originals(index)
    }


def separate_all(retrieval):
    return duplicate_editing.separate_records(
        retrieval, [pair[::-1] for pair in retrieval.collection.get_survivor_ids().items()]
    )


def read_judgements(retrieval):
    """Return {(author, stage, record number): (grade, note)} once every merged duplicate is restored."""
    retrieval = separate_all(retrieval)
    judgements = {}
    for stage in STAGES:
        decisions = retrieval.collection.get_decisions(stage)
        for reviewer in (*decisions.reviewers, decisions.resolutions):
            for number, index in get_indices(retrieval).items():
                if entry := reviewer.get_judgement(index):
                    judgements[reviewer.name, stage, number] = entry.grade, entry.note
    return judgements


class TwoReviewers(RuleBasedStateMachine):
    """Each person has an undo stack of (project, model). A model maps a judgement's key to (step, grade, note)."""

    def __init__(self):
        super().__init__()
        review = create_review(RECORD_COUNT)
        self.stacks = {"Ann": [(review, {})], "Bob": [(copy_review(review), {})]}
        self.sent_files, self.step = [], 0

    def find_unmerged(self, name, number):
        retrieval = self.stacks[name][-1][0]
        index = get_indices(retrieval).get(number)
        return None if index is None or retrieval.collection.records[index].originals else index

    @rule(
        name=names,
        number=numbers,
        grade=st.sampled_from([0, 1, UNJUDGED]),
        stage=st.sampled_from(STAGES),
        is_resolution=st.booleans(),
    )
    def judge_record(self, name, number, grade, stage, is_resolution):
        (retrieval, model), index = self.stacks[name][-1], self.find_unmerged(name, number)
        if index is None:
            return
        self.step += 1
        note = f"Step {self.step}"
        if is_resolution:
            retrieval = team_editing.resolve_conflict(retrieval, stage, index, grade, note=note)
        elif stage == "full-text":
            retrieval = team_editing.judge_full_text(retrieval, index, grade, note=note)
        else:
            retrieval = editing.annotate_record(
                editing.judge_record(retrieval, index, grade, "ranked"), index, note=note
            )
        key = "" if is_resolution else name, stage, number
        self.stacks[name].append((retrieval, model | {key: (self.step, grade, note)}))

    @rule(name=names)
    def undo_edit(self, name):
        if len(self.stacks[name]) > 1:
            self.stacks[name].pop()

    @rule(name=names, number=st.sampled_from(LATE_NUMBERS))
    def import_update(self, name, number):
        retrieval, model = self.stacks[name][-1]
        if number not in get_indices(retrieval):
            self.stacks[name].append((import_numbers(retrieval, [number]), model))

    @rule(name=names, first=numbers, second=numbers)
    def merge_duplicates(self, name, first, second):
        retrieval, model = self.stacks[name][-1]
        indices = get_indices(retrieval)
        if {first, second} <= indices.keys():
            pair = DuplicatePair(indices[first], indices[second], False)
            self.stacks[name].append((duplicate_editing.merge_pairs(retrieval, [pair]), model))

    @rule(name=names)
    def separate_duplicates(self, name):
        retrieval, model = self.stacks[name][-1]
        self.stacks[name].append((separate_all(retrieval), model))

    @rule(name=names)
    def send_file(self, name):
        self.sent_files.append(self.stacks[name][-1])

    @precondition(lambda self: self.sent_files)
    @rule(name=names, data=st.data())
    def merge_file(self, name, data):
        """Merge any file that was ever sent, however old, even one's own."""
        retrieval, model = self.stacks[name][-1]
        colleague_retrieval, other_model = self.sent_files[data.draw(st.integers(0, len(self.sent_files) - 1))]
        merged_retrieval = merge_review(retrieval, colleague_retrieval)
        assert merge_review(merged_retrieval, colleague_retrieval) == merged_retrieval
        known_numbers = get_indices(retrieval)
        updates = {
            key: max(value, model.get(key, value)) for key, value in other_model.items() if key[2] in known_numbers
        }
        self.stacks[name].append((merged_retrieval, model | updates))

    @invariant()
    def check_judgements(self):
        for stack in self.stacks.values():
            retrieval, model = stack[-1]
            assert read_judgements(retrieval) == {key: value[1:] for key, value in model.items()}

    @invariant()
    def check_inclusions(self):
        """Without a resolution, a record that anybody kept is kept, also while it is merged with a duplicate."""
        for stack in self.stacks.values():
            retrieval, model = stack[-1]
            decisions, indices = retrieval.collection.get_decisions("screening"), get_indices(retrieval)
            is_included = np.zeros(len(decisions.grades), bool)
            for (author, stage, number), (_, grade, _) in model.items():
                is_included[indices[number]] |= bool(author) and stage == "screening" and grade > 0
            assert ((decisions.grades > 0) == is_included)[~decisions.is_resolved].all()

    def teardown(self):
        results = []
        for files in permutations(self.sent_files[-3:]):
            retrieval = self.stacks["Ann"][-1][0]
            for colleague_retrieval, _ in files:
                retrieval = merge_review(retrieval, colleague_retrieval)
            results.append(read_judgements(retrieval))
        assert all(result == results[0] for result in results)


TestTwoReviewers = TwoReviewers.TestCase
TestTwoReviewers.settings = settings(
    max_examples=40, stateful_step_count=40, deadline=None, derandomize=True, database=None
)
