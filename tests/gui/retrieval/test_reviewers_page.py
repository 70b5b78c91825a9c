"""Two reviewers in two windows: sending a copy, merging it back and resolving the conflicts."""

from PySide6.QtTest import QTest

from core.io.project import project_file
from core.project.retrieval.defaults import create_blank_retrieval
from core.project.retrieval.team_editing import judge_full_text
from core.retrieval.team import EXCLUDED
from tests.gui import driver
from tests.gui.driver import Key
from tests.simulated_reviews import (
    copy_review,
    create_record,
    create_review,
    import_numbers,
    judge_records,
    merge_review,
    wrap_project,
)


def open_review(window, retrieval):
    window.document.reset_project(wrap_project(retrieval), None)
    window.show_tab("search")
    driver.wait_until_idle(window)
    return window.retrieval_tab


def press_keys(page, *keys):
    for key in keys:
        QTest.keyClick(page.focusProxy().reading_pane, key)


def accept_dialog(dialog):
    driver.click_button(dialog.accept_button)


def test_a_review_goes_from_a_copy_to_resolved_conflicts(window, tmp_path):
    copy_path = tmp_path / "bob.kakushin"
    tab = open_review(window, judge_records(import_numbers(create_blank_retrieval(), range(6)), {0: 1, 1: 0, 2: 0}))
    page = tab.reviewers_page
    assert not tab.pages.isTabVisible(tab.pages.indexOf(page))

    def fill_dialog(dialog):
        accept_dialog(dialog)
        assert dialog.isVisible() and dialog.error_bar.notices
        dialog.owner_field.setText("Ann")
        dialog.colleague_box.setCurrentText("Bob")
        driver.choose_option(dialog.scope_combo, "read")
        accept_dialog(dialog)

    driver.save_file(window, "send-copy", copy_path, fill_dialog)
    assert tab.pages.isTabVisible(tab.pages.indexOf(page))

    other_window = driver.open_window()
    driver.open_file(other_window, copy_path)
    other_window.retrieval_tab.show_page("screening")
    other_page = other_window.retrieval_tab.screening_page
    assert "Bob" in other_page.assignment_label.text()
    for _ in range(3):
        driver.wait_until(lambda: other_page.judging_panel.record_index is not None)
        driver.fill_field(other_page.judging_panel.note, "Children only")
        press_keys(other_page, "i")
    driver.trigger_action(other_window, "save")
    driver.close_window(other_window)

    driver.save_file(window, "merge-reviewer", copy_path, accept_dialog)
    assert page.isVisible() and page.conflict_panel.record_index == 1
    assert page.judgements_pane.toPlainText() == "Ann: Irrelevant\nBob: Relevant\n    “Children only”"
    assert "κ was 0.00" in page.agreement_label.text()
    press_keys(page, "e", "i")
    collection = tab.part.value.collection
    assert collection.grades[:3].tolist() == [1, 0, 1] and collection.own_grades[:3].tolist() == [1, 0, 0]
    assert page.conflict_panel.record_index is None
    driver.trigger_action(window, "undo")
    assert page.conflict_panel.record_index == 2
    press_keys(page, Key.Key_Left, Key.Key_Delete)
    assert tab.part.value.collection.get_decisions("screening").is_conflict.sum() == 2

    project = window.document.project
    driver.save_file(window, "merge-reviewer", copy_path, accept_dialog)
    assert window.document.project == project
    driver.save_file(window, "save-as", tmp_path / "ann.kakushin")
    assert project_file.load_project(tmp_path / "ann.kakushin").retrieval == project.retrieval


def test_a_full_text_conflict_is_resolved_with_either_reason(window):
    review = judge_records(create_review(2), {1: 1})
    copy = judge_full_text(copy_review(review, stage="full-text"), 0, EXCLUDED, "Design")
    tab = open_review(window, merge_review(judge_full_text(review, 1, EXCLUDED, "Adults"), copy))
    tab.show_page("reviewers")
    menu = tab.reviewers_page.conflict_panel.reason_menu
    menu.aboutToShow.emit()
    menu.actions()[1].trigger()
    decisions = tab.part.value.collection.get_decisions("full-text")
    assert decisions.get_judgement(1).reason == "Design" and not decisions.is_conflict.any()


def test_importing_a_colleagues_export_as_records_merges_it(window, tmp_path):
    tab, path = open_review(window, judge_records(create_review(12), {0: 0, 1: 0})), tmp_path / "Bob.csv"
    path.write_text("title,included\n" + "".join(f"{create_record(n).title},{n % 2}\n" for n in range(12)))
    driver.save_file(window, "import-records", path, "A colleague's", accept_dialog)
    collection = tab.part.value.collection
    assert (collection.team.colleagues, len(collection.sources), len(collection.records)) == (("Bob",), 1, 12)
    assert tab.reviewers_page.conflict_panel.record_index == 1


def test_a_teams_rayyan_export_is_split_into_own_and_other_votes(window, tmp_path):
    tab, path = open_review(window, create_blank_retrieval()), tmp_path / "rayyan.csv"
    votes = ['""A""=>""Excluded"", ""B""=>""Included""', '""B""=>""Excluded""', '""A""=>""Included""']
    rows = (f'{create_record(n).title},"RAYYAN-INCLUSION: {{{text}}}"\n' for n, text in enumerate(votes))
    path.write_text("title,notes\n" + "".join(rows))
    driver.save_file(window, "import-records", path)

    def fill_dialog(dialog):
        dialog.owner_field.setText("Ann")
        dialog.name_boxes[0].setCurrentText("(Me)")
        accept_dialog(dialog)

    driver.save_file(window, "merge-reviewer", path, fill_dialog)
    reviewers = tab.part.value.collection.get_decisions("screening").reviewers
    assert {item.name: item.grades.tolist() for item in reviewers} == {"Ann": [0, -1, 2], "B": [2, 0, -1]}


def test_a_full_text_copy_opens_on_its_reports(window):
    review = judge_records(create_review(3), {0: 0, 2: 1})
    page = open_review(window, copy_review(review, stage="full-text")).pages.currentWidget()
    assert page.objectName() == "full-text" and "Bob" in page.assignment_bar.notices[0].text
    QTest.keyClick(page.focusWidget(), "i")
    merged = merge_review(review, window.document.project.retrieval)
    assert merged.collection.get_decisions("full-text").grades.tolist() == [-1, -1, 1]


def test_workflow_bar_suggests_conflicts_and_then_full_texts(window):
    bar, review = window.workflow_bar, create_review(2)
    open_review(window, review)
    assert sum(button.isVisible() for button in bar.buttons) == 4

    copy = judge_records(copy_review(review), {0: 1, 1: 0})
    tab = open_review(window, merge_review(judge_records(review, {0: 0, 1: 0}), copy))
    assert [button.text() for button in bar.buttons[2:4] if button.isVisible()] == ["Conflicts", "Full text"]
    tab.show_page("prisma")
    assert bar.next_step.page == "reviewers"
    driver.click_button(bar.buttons[2])
    assert tab.reviewers_page.isVisible() and bar.next_step is None
    press_keys(tab.reviewers_page, "i")
    assert bar.next_step.page == "full-text"
    driver.click_button(bar.buttons[3])
    assert bar.next_step is None
    QTest.keyClick(tab.full_text_page.focusWidget(), "i")
    assert bar.next_step.page == "strategy"
