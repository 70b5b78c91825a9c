"""A whole systematic review in two windows, as the walk-through describes it."""

from PySide6.QtTest import QTest

from core.plotting.description import DiagramBox
from core.retrieval.team import EXCLUDED, INCLUDED, NOT_RETRIEVED
from tests.gui import driver
from tests.gui.driver import choose_option, fill_field, handle_dialogs, patch_file_dialog, trigger_action
from tests.simulated_exports import write_export


def get_work_number(tab, record_index):
    return int(tab.part.value.collection.records[record_index].doi.rpartition(".")[2])


def screen_records(window, relevant_works):
    tab = window.retrieval_tab
    tab.show_page("screening")
    panel = tab.screening_page.judging_panel
    driver.wait_until_idle(window)
    while panel.record_index is not None:
        panel.judge_record(int(get_work_number(tab, panel.record_index) in relevant_works))
        driver.wait_until_idle(window)


def assess_reports(window, outcomes):
    tab = window.retrieval_tab
    tab.show_page("full-text")
    panel = tab.full_text_page.panel
    for _ in outcomes:
        panel.judge_report(outcomes[get_work_number(tab, panel.record_index)], "Wrong population")


def exchange_copy(window, other_window, path, stage, judge):
    """Send a copy for `stage`, let the colleague `judge` it, merge it, and include the one conflict."""

    def name_reviewers(dialog):
        dialog.owner_field.setText("Ann")
        dialog.colleague_box.setCurrentText("Bo")
        choose_option(dialog.stage_combo, stage)
        dialog.accept_button.click()

    with patch_file_dialog(path), handle_dialogs(name_reviewers):
        trigger_action(window, "send-copy")
    with patch_file_dialog(path):
        trigger_action(other_window, "open")
    assert other_window.retrieval_tab.pages.currentWidget().objectName() == stage
    judge(other_window)
    trigger_action(other_window, "save")
    with patch_file_dialog(path), handle_dialogs(lambda dialog: dialog.accept_button.click()):
        trigger_action(window, "merge-reviewer")
    window.retrieval_tab.reviewers_page.conflict_panel.judge_record(1)


def test_review_goes_from_three_exports_to_a_diagram_and_methods(window, tmp_path):
    def enter_dates(date):
        def handle_dialog(dialog):
            for index in range(dialog.file.count()):
                choose_option(dialog.file, index)
                QTest.keyClicks(dialog.search_form.date, date)
            dialog.import_button.click()

        return handle_dialogs(handle_dialog)

    exports = {"MEDLINE": range(6), "Embase": range(4, 9), "CINAHL": range(8, 11)}
    trigger_action(window, "new")
    paths = [write_export(tmp_path / f"{name}.ris", work_numbers, name) for name, work_numbers in exports.items()]
    with patch_file_dialog(*paths), enter_dates("2026-03-01"):
        trigger_action(window, "import-records")
    tab, other_window = window.retrieval_tab, driver.open_window()
    try:
        screen_records(window, {0, 1, 2, 3})
        exchange_copy(
            window,
            other_window,
            tmp_path / "a.kakushin",
            "screening",
            lambda reviewer_window: screen_records(reviewer_window, {0, 1, 2, 3, 4}),
        )
        outcomes = {0: INCLUDED, 1: INCLUDED, 2: EXCLUDED, 3: NOT_RETRIEVED, 4: INCLUDED}
        assess_reports(window, outcomes | {4: EXCLUDED})
        exchange_copy(
            window,
            other_window,
            tmp_path / "b.kakushin",
            "full-text",
            lambda reviewer_window: assess_reports(reviewer_window, outcomes),
        )
    finally:
        driver.close_window(other_window)
    tab.show_page("full-text")
    tab.full_text_page.select_report(1)
    fill_field(tab.full_text_page.panel.study_field, "Author0 2020")
    with patch_file_dialog(write_export(tmp_path / "later.ris", [5, 20, 21], "MEDLINE")), enter_dates("2027-01-05"):
        trigger_action(window, "import-update")
    screen_records(window, {20})
    assess_reports(window, {20: INCLUDED})

    tab.show_page("prisma")
    driver.wait_until_idle(window)
    marks = tab.prisma_page.diagram.figure.panels[0].marks
    diagram_text = "\n".join(mark.text for mark in marks if isinstance(mark, DiagramBox))
    assert not tab.prisma_page.notice_bar.notices
    for line in (
        "Studies included in previous version of review (n = 2)",
        "Duplicate records removed (n = 1)",
        "Records screened (n = 2)",
        "Total studies included in review (n = 3)\nReports of total included studies (n = 4)",
    ):
        assert line in diagram_text
    with patch_file_dialog(tmp_path / "report.html"):
        trigger_action(window, "export-report")
    report_text = (tmp_path / "report.html").read_text(encoding="utf-8")
    for fragment in (
        "We searched MEDLINE (2026-03-01), Embase (2026-03-01) and CINAHL (2026-03-01).",
        "The search was updated in MEDLINE (2027-01-05).",
        "The original search identified",
        "Ann (13 records) and Bo (11 records)",
        "Ann and Bo both judged 11 records independently",
        "κ",
        "could not retrieve 1",
        "3 studies described in 4 reports.",
        "Search appendix (PRISMA-S)",
    ):
        assert fragment in report_text
