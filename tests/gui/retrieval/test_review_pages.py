"""Searches, criteria, full texts and links, driven through the window."""

from copy import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.io.project import project_file
from core.project.retrieval import editing, review_editing
from core.retrieval.judgement_log import UNJUDGED
from core.retrieval.searches import Search
from core.retrieval.team import EXCLUDED, INCLUDED, NOT_RETRIEVED
from tests.gui.driver import (
    choose_option,
    click_button,
    fill_field,
    focus_widget,
    handle_dialogs,
    patch_file_dialog,
    trigger_action,
    wait_until_idle,
)
from tests.simulated_exports import write_export


def press_keys(*keys):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key)


@pytest.fixture
def tab(window, tmp_path):
    """Six imported records, of which the first four are sought."""
    trigger_action(window, "new")
    with patch_file_dialog(write_export(tmp_path / "medline.ris", range(6), "Ovid MEDLINE")):
        trigger_action(window, "import-records")
    tab = window.retrieval_tab
    assert tab.pages.currentWidget() is tab.records_page
    assert not tab.pages.isTabVisible(tab.pages.indexOf(tab.full_text_page))
    for index in range(6):
        tab.part.apply_edit("", lambda value, i=index: editing.judge_record(value, i, int(i < 4), "random"))
    return tab


def open_full_text_page(tab):
    tab.show_page("full-text")
    focus_widget(tab.full_text_page.panel)
    return tab.full_text_page


def get_outcomes(tab):
    return tab.part.value.collection.get_decisions("full-text").grades[:4].tolist()


def test_full_texts_are_assessed_with_the_criteria_grouped_and_exported(window, tab, tmp_path):
    def type_criteria(dialog):
        QTest.keyClicks(dialog.fields[0][0], "<b>Adults</b>")
        QTest.keyClicks(dialog.fields[0][1], "Wrong age")
        QTest.keyClick(dialog.fields[0][1], Qt.Key.Key_Return)

    page = open_full_text_page(tab)
    with handle_dialogs(type_criteria):
        click_button(page.criteria_panel.edit_button)
    assert tab.screening_page.criteria_panel.text_pane.toPlainText() == "1. <b>Adults</b>"
    focus_widget(page.panel)
    press_keys("u")
    trigger_action(window, "undo")
    assert page.panel.record_index == 0
    press_keys("i", "i", "u")
    page.panel.reason_menu.aboutToShow.emit()
    page.panel.reason_menu.actions()[0].trigger()
    assert get_outcomes(tab) == [INCLUDED, INCLUDED, NOT_RETRIEVED, EXCLUDED]
    trigger_action(window, "undo")
    assert get_outcomes(tab)[3] == UNJUDGED
    trigger_action(window, "redo")
    page.view.selectRow(1)
    fill_field(page.panel.study_field, "Author0 2020")
    fill_field(page.panel.note, "i protocol")
    assert get_outcomes(tab) == [INCLUDED, INCLUDED, NOT_RETRIEVED, EXCLUDED]
    with patch_file_dialog(tmp_path / "studies.csv"):
        trigger_action(window, "export-studies")
    text = (tmp_path / "studies.csv").read_text(encoding="utf-8-sig")
    assert text.count("\nAuthor0 2020,") == 2 and "Author3 2020,Wrong age," in text and "i protocol" in text


def test_search_details_reach_the_appendix_as_text(window, tab, tmp_path):
    tab.records_page.detail_tabs.setCurrentIndex(1)
    form = tab.records_page.searches_panel.form
    fill_field(form.date, "3/2026")
    assert "is not a date" in form.error_bar.notices[0].text
    fill_field(form.date, "2026/3/1")
    focus_widget(form.strategy)
    QTest.keyClicks(form.strategy, "age <5")
    with patch_file_dialog(tmp_path / "log.html"):
        trigger_action(window, "export-search-log")
    assert tab.part.value.collection.sources[0].search == Search("MEDLINE", "Ovid", "2026-03-01", "age <5")
    html = (tmp_path / "log.html").read_text(encoding="utf-8")
    assert "MEDLINE (Ovid, 2026-03-01)" in html and "age &lt;5" in html
    trigger_action(window, "undo")
    assert form.strategy.toPlainText() == ""


def test_update_has_its_own_queue_and_filter(window, tab, tmp_path):
    def enter_date(dialog):
        fill_field(dialog.search_form.date, "2027-01-05")  # Return also accepts the dialog.

    tab.part.apply_edit("", lambda value: editing.judge_record(value, 5, UNJUDGED, "picked"))
    with patch_file_dialog(write_export(tmp_path / "update.ris", [0, 10, 11], "Embase")), handle_dialogs(enter_date):
        trigger_action(window, "import-update")
    assert tab.part.value.collection.sources[1].search == Search("Embase", date="2027-01-05", update_number=1)
    panel = tab.screening_page.judging_panel
    for _ in range(2):
        wait_until_idle(tab)
        assert panel.record_index in (6, 7) and "Embase (2027-01-05, Update 1)" in panel.reading_pane.toPlainText()
        panel.judge_record(0)
    assert panel.record_index is None and "update" in panel.reading_pane.toPlainText()
    tab.show_page("records")
    record_list = tab.records_page.record_list
    wait_until_idle(tab)
    for subset, expected in ((("update", 1), [6, 7]), (("source", 1), [0, 6, 7])):
        choose_option(record_list.subset_combo, subset)
        wait_until_idle(tab)
        assert record_list.model.record_indices.tolist() == expected


def test_doi_and_linked_pdf_open_in_the_viewer(tab, tmp_path, open_url):
    page, pdf_path = open_full_text_page(tab), tmp_path / "論文 #1.pdf"
    pdf_path.write_bytes(b"%PDF-1.7\n")
    press_keys("o")
    assert open_url.call_args.args[0].toString() == "https://doi.org/10.5555/work.0"
    with patch_file_dialog(pdf_path):
        click_button(page.panel.link_button)
    click_button(page.panel.open_button)
    assert open_url.call_args.args[0].toLocalFile() == pdf_path.resolve().as_posix()


def open_colleague_project(window, tab, tmp_path, pdf_path="", **fields):
    """Save and reopen the project, with `pdf_path` and `fields` in its first record."""
    first_record, *records = tab.part.value.collection.records
    retrieval = editing.update_collection(tab.part.value, records=(replace(first_record, **fields), *records))
    project = replace(window.document.project, retrieval=review_editing.link_pdf(retrieval, 0, pdf_path))
    project_file.save_project(tmp_path / "colleague.kakushin", project)
    window.document.reset_project(project_file.load_project(tmp_path / "colleague.kakushin"), None)
    assert tab.pages.currentWidget() is tab.records_page
    return open_full_text_page(tab).panel


def test_colleague_file_opens_no_other_url(window, tab, tmp_path, open_url):
    for text in ("file:///notes.txt", "https://example.invalid/10.1000/a", "10.1000/../../a", "1/../a", "<a href=x>"):
        open_colleague_project(window, tab, tmp_path, doi=text, pmid=text, other=(("UR", text),))
        press_keys("o")
    open_url.assert_not_called()
    open_colleague_project(window, tab, tmp_path, doi="10.1000/<a>?b#c@d\\e")
    press_keys("o")
    url = open_url.call_args.args[0]
    assert (url.host(), url.path(), url.hasQuery()) == ("doi.org", "/10.1000/<a>?b#c@d\\e", False)

    pane = open_colleague_project(window, tab, tmp_path, doi="", pmid="123").reading_pane
    cursor = pane.document().find("MID 123")
    cursor.setPosition(cursor.selectionStart() + 2)
    QTest.mouseClick(pane.viewport(), Qt.MouseButton.LeftButton, pos=pane.cursorRect(cursor).center())
    assert open_url.call_args.args[0].toString() == "https://pubmed.ncbi.nlm.nih.gov/123/"


def test_colleague_file_opens_no_other_file(window, tab, tmp_path, open_url):
    (tmp_path / "script.pdf").write_bytes(b"#!/bin/sh\n%PDF-1.7\n")
    (tmp_path / "script.bat").write_bytes(b"%PDF-1.7\n")
    (tmp_path / "link.pdf").symlink_to(tmp_path / "script.bat")
    (tmp_path / "directory.pdf").mkdir()
    names = "script.pdf", "script.bat", "link.pdf", "directory.pdf", "missing.pdf", "null\0.pdf", "x" * 5000
    remote_paths = "https://example.invalid/a.pdf", r"\\example.invalid\a.pdf", "//example.invalid/a.pdf", "a.pdf"
    for pdf_path in (*(str(tmp_path / name) for name in names), *remote_paths):
        panel = open_colleague_project(window, tab, tmp_path, pdf_path)
        panel.error_bar.show_text("")
        click_button(panel.open_button)
        assert panel.error_bar.notices, pdf_path
    open_url.assert_not_called()
