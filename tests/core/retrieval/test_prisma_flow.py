"""The PRISMA 2020 counts, computed from searches, judgements and full-text outcomes."""

import re
from copy import replace
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.io.project import project_file
from core.io.records.judgements import UNJUDGED_CODE, ImportedJudgements
from core.io.records.record_import import RecordFile
from core.io.records.record_merge import merge_record_files
from core.plotting.description import DiagramBox
from core.plotting.layout.shapes import Rect
from core.plotting.layout.text import TextLayouter
from core.project.project import create_empty_project
from core.project.retrieval import editing, review_editing, team_editing
from core.project.retrieval.defaults import create_blank_retrieval
from core.project.retrieval.duplicate_editing import choose_survivors, merge_pairs, separate_records
from core.reporting.figures.prisma import build_prisma_figure
from core.reporting.results import make_integer_entry
from core.reporting.retrieval.full_texts import build_study_tables, list_offered_reasons
from core.reporting.retrieval.methods import describe_screening_methods
from core.reporting.retrieval.prisma import build_flow_diagram, describe_totals_errors
from core.reporting.retrieval.reviewers import build_reviewer_table
from core.retrieval.duplicates.search import DuplicatePair
from core.retrieval.judgement_log import UNJUDGED, Judgement
from core.retrieval.provenance import choose_update_number, get_latest_update_mask
from core.retrieval.screening.prisma import compute_prisma_flow
from core.retrieval.screening.strata import is_separate_stratum
from core.retrieval.searches import Search
from core.retrieval.studies import get_study_names
from core.retrieval.team import EXCLUDED, INCLUDED, NOT_RETRIEVED
from tests.simulated_exports import simulate_work


def import_works(retrieval, numbers, search, filtered_count=0):
    records = tuple(map(simulate_work, numbers))
    judgements = ImportedJudgements(UNJUDGED_CODE * len(records))
    file = RecordFile("export.ris", records, judgements, excluded_count=filtered_count, search=search)
    return merge_record_files(retrieval, [file]).retrieval


def judge_records(retrieval, grades, origin="picked"):
    for index, grade in grades.items():
        retrieval = editing.judge_record(retrieval, index, grade, origin)
    return retrieval


def get_box_texts(retrieval):
    marks = build_prisma_figure(compute_prisma_flow(retrieval)).panels[0].marks
    return [mark.text for mark in marks if isinstance(mark, DiagramBox)]


@pytest.fixture
def screened():
    """Works 0 to 19 from two databases and a register, and 20 from citations. Works 0 to 5 and 20 are sought."""
    retrieval = create_blank_retrieval()
    for numbers, search in (
        (range(6), Search("MEDLINE", "Ovid", "2026-03-01")),
        (range(6, 10), Search("Medline", "Ovid", "2026-03-02")),
        (range(7, 18), Search("Embase", "Elsevier", "2026-03-02")),
        (range(18, 20), Search("ClinicalTrials.gov", date="2026-03-03", kind="register")),
        ([0, 20], Search("Scopus", date="2026-04-01", kind="citation")),
    ):
        retrieval = import_works(retrieval, numbers, search)
    return judge_records(retrieval, {index: int(index < 6 or index == 20) for index in range(21)})


@pytest.fixture
def assessed(screened):
    retrieval = screened
    outcomes = [INCLUDED, INCLUDED, INCLUDED, EXCLUDED, EXCLUDED, NOT_RETRIEVED]
    for index, outcome in [*enumerate(outcomes), (20, INCLUDED)]:
        retrieval = team_editing.judge_full_text(retrieval, index, outcome, "Children")
    return review_editing.assign_study(retrieval, 1, "author0 2020")


def test_diagram_has_the_template_boxes_and_files_of_one_database_add_up(assessed):
    expected_texts = [
        "Records identified from databases (n = 21):\n• MEDLINE (n = 10)\n• Embase (n = 11)\n"
        "Records identified from registers (n = 2):\n• ClinicalTrials.gov (n = 2)",
        "Records removed before screening (n = 3):\n• Duplicate records removed (n = 3)\n"
        "• Records marked as ineligible by automation tools (n = 0)\n• Records removed for other reasons (n = 0)",
        "Records screened (n = 20)",
        "Records excluded (n = 14)",
        "Reports sought for retrieval (n = 6)",
        "Reports not retrieved (n = 1)",
        "Reports assessed for eligibility (n = 5)",
        "Reports excluded (n = 2):\n• Children (n = 2)",
        "Identification of studies via other methods",
        "Records identified (n = 2):\n• Citation searching: Scopus (n = 2)",
        "Reports sought for retrieval (n = 1)",
        "Studies included in review (n = 3)\nReports of included studies (n = 4)",
    ]
    assert set(expected_texts) - set(get_box_texts(assessed)) == set()


def test_update_counts_a_new_report_of_a_previous_study_as_no_new_study(assessed):
    retrieval = import_works(assessed, [0, 30, 31, 32], Search("MEDLINE", "Ovid", "2027-01-05", update_number=1))
    assert choose_update_number(retrieval.collection) == 1
    retrieval = judge_records(retrieval, {21: 1, 22: 1, 23: 0})
    assert choose_update_number(retrieval.collection) == 2
    for index in (21, 22):
        retrieval = team_editing.judge_full_text(retrieval, index, INCLUDED)
    retrieval = review_editing.assign_study(retrieval, 21, "Author2 2020")
    assert {
        "Studies included in previous version of review (n = 3)\n"
        "Reports of studies included in previous version of review (n = 4)",
        "Records screened (n = 3)",
        "New studies included in review (n = 1)\nReports of new included studies (n = 2)",
        "Total studies included in review (n = 4)\nReports of total included studies (n = 6)",
    } <= set(get_box_texts(retrieval))
    assert "Records screened (n = 23)" in get_box_texts(editing.update_screening(retrieval, combine_updates=True))
    methods_text = describe_screening_methods(retrieval)
    for fragment in (
        "We searched MEDLINE (Ovid, 2026-03-02), Embase (Elsevier, 2026-03-02), ClinicalTrials.gov (2026-03-03) and "
        "Scopus (citation searching, 2026-04-01). The search was updated in MEDLINE (Ovid, 2027-01-05).",
        "The original search identified 23 records in databases and registers and 2 records by other methods. After "
        "removing 4 duplicates, we screened 21 records and excluded 14. We sought 7 reports, could not retrieve 1 and "
        "assessed 6 in full text. We excluded 2 reports (Children, n = 2). We included 3 studies described in "
        "4 reports.",
        "The update identified 4 records. After removing 1 duplicate, we screened 3 records and excluded 1. We sought "
        "2 reports and assessed 2 in full text. The update added 1 study and 2 reports, for a total of 4 studies "
        "described in 6 reports.",
    ):
        assert fragment in methods_text


def test_methods_paragraph_has_no_label_fragments(assessed):
    assert not re.search(r": \d|\b1 (records|reports|studies|duplicates)", describe_screening_methods(assessed))


def test_screening_reasons_are_listed_only_if_every_exclusion_has_one():
    retrieval = judge_records(import_works(create_blank_retrieval(), range(2), Search("MEDLINE")), {0: 0, 1: 0})
    flow = compute_prisma_flow(retrieval)
    for reasons, expected in (([("Animals", 1), (None, 1)], []), ([("Animals", 2)], [("Animals", 2)])):
        diagram = build_flow_diagram(replace(flow, databases=replace(flow.databases, reasons=reasons)))
        assert diagram.columns[0][1][1].side_box[0].breakdown == expected


def test_reviewer_table_does_not_count_an_unretrieved_report_as_assessed(assessed):
    assert build_reviewer_table(assessed.collection).rows[0][1:] == [make_integer_entry(21), make_integer_entry(6)]


def test_wrapped_bullet_has_a_hanging_indent():
    layouter = TextLayouter(SimpleNamespace(measure_text=lambda text, bold: len(text)), 1.0)
    shapes = layouter.wrap_bulleted_text("one two three\n• one two three", 10).build_shapes(Rect(0, 0, 10, 9), "", 0)
    assert [shape.text for shape in shapes] == ["one two", "three", "• one two", "three"]
    assert [shape.box.left for shape in shapes] == [0, 0, 0, 2]


def test_every_database_is_named():
    retrieval = create_blank_retrieval()
    for number in range(15):
        retrieval = import_works(retrieval, [number], Search(f"Database {number}"))
    assert len(re.findall(r"Database \d+ \(n = 1\)", "".join(get_box_texts(retrieval)))) == 15


@pytest.mark.parametrize(
    ("totals", "expected_message"),
    [
        ({"reports_not_retrieved": 3, "reports_excluded": 5}, "more than the 7 reports that were sought"),
        ({"reports_excluded": 2, "report_reasons": (("Children", 3),)}, "add up to 3, which is more than the 2"),
        ({"reports_excluded": 2, "studies": 6}, "studies, 6, does not fit the 5 included reports"),
    ],
)
def test_typed_totals_are_checked_against_each_other(screened, totals, expected_message):
    retrieval = editing.update_screening(screened, **totals)
    (message,) = describe_totals_errors(compute_prisma_flow(retrieval), retrieval)
    assert expected_message in message and "Studies included in review (n = 6)" not in "".join(get_box_texts(retrieval))


def test_typed_totals_apply_until_every_report_has_an_outcome(assessed):
    retrieval = editing.update_screening(assessed, reports_excluded=1, studies=5)
    assert compute_prisma_flow(retrieval) == compute_prisma_flow(assessed)
    included_counts = compute_prisma_flow(team_editing.judge_full_text(retrieval, 0, UNJUDGED)).included
    assert (included_counts.study_count, included_counts.report_count) == (5, 6)


def test_study_tables_group_reports_and_give_reasons(assessed):
    included_table, excluded_table, unassessed_table = build_study_tables(assessed.collection)
    assert [row[0] for row in included_table.rows] == ["Author0 2020", "Author0 2020", "Author2 2020", "Author20 2020"]
    assert included_table.rows[0][-3] == "MEDLINE (Ovid, 2026-03-01); Scopus (2026-04-01)"
    assert [row[:2] for row in excluded_table.rows] == [["Author3 2020", "Children"], ["Author4 2020", "Children"]]
    assert [row[:2] for row in unassessed_table.rows] == [["Author5 2020", "Not retrieved"]]


def test_reports_of_one_author_and_year_are_different_studies_until_grouped(screened):
    records = tuple(replace(record, authors=("Sato K",)) for record in screened.collection.records)
    retrieval = editing.update_collection(screened, records=records)
    assert list(get_study_names(retrieval.collection).values()) == [f"Sato 2020{letter}" for letter in "abcdefg"]
    grouped_retrieval = review_editing.assign_study(retrieval, 3, "Sato 2020b")
    names = get_study_names(grouped_retrieval.collection)
    assert names[1] == names[3] and len(set(names.values())) == 6
    assert len(set(get_study_names(review_editing.assign_study(grouped_retrieval, 3, "").collection).values())) == 7


def test_criteria_supply_the_reasons_and_survive_saving(assessed, tmp_path):
    retrieval = review_editing.set_criteria(assessed, [("Adults", "Wrong age"), ("", ""), ("Randomised", "")])
    assert list_offered_reasons(retrieval, "full-text") == ["Wrong age", "Not met: Randomised", "Children"]
    project = replace(create_empty_project(), retrieval=review_editing.link_pdf(retrieval, 2, "/papers/a.pdf"))
    project_file.save_project(tmp_path / "a.kakushin", project)
    assert project_file.load_project(tmp_path / "a.kakushin") == project


def test_update_queue_is_evidence_only_in_a_stratum_of_its_own():
    original_retrieval = import_works(create_blank_retrieval(), range(5), Search())
    for retrieval, expected in (
        (original_retrieval, False),
        (judge_records(original_retrieval, {0: 1}, "ranked"), True),
    ):
        collection = import_works(retrieval, range(5, 9), Search(update_number=1)).collection
        assert is_separate_stratum(collection, get_latest_update_mask(collection)) == expected


WORK_NUMBERS = st.integers(0, 11)
IMPORTS = st.tuples(
    st.just("import"),
    st.lists(WORK_NUMBERS, min_size=1, max_size=8, unique=True),
    st.builds(
        Search,
        st.sampled_from(["", "A", "B"]),
        kind=st.sampled_from(["database", "database", "register", "citation"]),
        update_number=st.integers(0, 2),
    ),
    st.integers(0, 2),
)
REASONS = st.sampled_from(["", "Age", "age", "Design"])
OUTCOMES = st.sampled_from([UNJUDGED, NOT_RETRIEVED, EXCLUDED, INCLUDED, INCLUDED])
STEPS = st.one_of(
    IMPORTS,
    st.tuples(st.just("screen"), st.lists(st.sampled_from([UNJUDGED, 0, 1, 1]), min_size=12, max_size=12), REASONS),
    st.tuples(st.just("assess"), st.lists(OUTCOMES, min_size=12, max_size=12), REASONS),
    st.tuples(
        st.just("colleague"), WORK_NUMBERS, st.sampled_from(["screening", "full-text"]), st.integers(0, 1), REASONS
    ),
    st.tuples(st.just("group"), WORK_NUMBERS, st.sampled_from(["", "Trial X", "Author1 2020"])),
    st.tuples(st.just("merge"), WORK_NUMBERS, WORK_NUMBERS),
    st.tuples(st.sampled_from(["separate", "survive"]), WORK_NUMBERS),
    st.tuples(st.just("combine"), st.booleans()),
)


def apply_step(retrieval, step):
    record_count, record_ids = len(retrieval.collection.records), retrieval.collection.record_ids.tolist()
    match step:
        case "import", numbers, search, filtered_count:
            return import_works(retrieval, numbers, search, filtered_count)
        case "screen", grades, reason:
            for index, grade in enumerate(grades[:record_count]):
                retrieval = editing.judge_record(retrieval, index, grade, "ranked", reason)
        case "assess", outcomes, reason:
            for index, outcome in enumerate(outcomes[:record_count]):
                retrieval = team_editing.judge_full_text(retrieval, index, outcome, reason)
        case "colleague", index, stage, grade, reason:
            entry = Judgement(record_ids[index % record_count], grade, "picked", "", reason)
            return team_editing.add_review(retrieval, "Bo", stage, [entry])
        case "group", index, name:
            return review_editing.assign_study(retrieval, index % record_count, name)
        case "merge", first, second if first % record_count != second % record_count:
            return merge_pairs(retrieval, [DuplicatePair(*sorted([first % record_count, second % record_count]), True)])
        case ("separate" | "survive") as action, index if merged_ids := retrieval.collection.merged_positions:
            merged_id = merged_ids[index % len(merged_ids)]
            if action == "survive":
                return choose_survivors(retrieval, [merged_id])
            return separate_records(retrieval, [(record_ids[retrieval.collection.indices_by_id[merged_id]], merged_id)])
        case "combine", is_combined:
            return editing.update_screening(retrieval, combine_updates=is_combined)
    return retrieval


def sum_box(box):
    return sum(flow_count.count for flow_count in box)


@settings(max_examples=120, deadline=None)
@given(IMPORTS, st.lists(STEPS, min_size=3, max_size=10))
def test_diagram_numbers_add_up(first_import, steps):
    retrieval, imports = create_blank_retrieval(), [first_import, *(step for step in steps if step[0] == "import")]
    for step in (first_import, *steps):
        retrieval = apply_step(retrieval, step)
    flow, collection = compute_prisma_flow(retrieval), retrieval.collection
    diagram = build_flow_diagram(flow)
    inflow_count = identified_count = 0
    for _, column_steps in diagram.columns:
        remaining_count = sum_box(column_steps[0].main_box)
        identified_count += remaining_count
        for step in (step for step in column_steps if step.main_box):
            assert sum_box(step.main_box) == remaining_count
            remaining_count -= sum_box(step.side_box)
            for flow_count in (*step.main_box, *step.side_box):
                part_counts = [count for _, count in flow_count.breakdown] or [flow_count.count]
                assert min(part_counts) >= 0 and sum(part_counts) == flow_count.count
        inflow_count += remaining_count

    first_update = max(search.update_number for _, _, search, _ in imports) * (not retrieval.screening.combine_updates)
    assert identified_count == sum(
        len(numbers) + filtered_count
        for _, numbers, search, filtered_count in imports
        if search.update_number >= first_update
    )
    if flow.included:
        new_counts, total_counts = (
            [flow_count.count for flow_count in diagram.included_boxes[index]] for index in (0, -1)
        )
        previous_counts = [flow_count.count for flow_count in diagram.previous_box[:2]] or [0, 0]
        assert new_counts[1] == inflow_count and 0 <= new_counts[0] <= new_counts[1]
        assert total_counts == [
            previous_count + new_count for previous_count, new_count in zip(previous_counts, new_counts, strict=True)
        ]
        included_rows = build_study_tables(collection)[0].rows
        assert total_counts == [len({row[0] for row in included_rows}), len(included_rows)]
    columns = compute_prisma_flow(retrieval, combine_updates=True).columns
    assert sum(column.screened_count + column.unread_count for column in columns) == len(collection.records)
