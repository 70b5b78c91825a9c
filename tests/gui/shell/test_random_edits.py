import gc
import random
import sys
from copy import replace

from PySide6.QtWidgets import QApplication

from core.analysis.psychometric.fitter import fit_study
from core.analysis.retrieval.decision import compute_decision
from core.analysis.retrieval.decision_query import build_exact_query
from core.reporting.psychometric.curve import tables as study_tables
from core.reporting.results import get_display_text
from core.reporting.retrieval import tables as search_tables
from gui.shell.project_files import load_example
from tests.gui.driver import choose_option, fill_field, paste_text, type_in_cell, wait_until_idle

CELL_TEXTS = [*map(str, range(0, 40, 3)), "-2", "0.5", "1e3", "x", "１２"]
TERM_TEXTS = ["queue", "librar*", "loan OR", "図書館", '"reading room"', "NOT route", "traffic", "A"]


def build_edit_actions(window, rng, path):
    psychometric_tab, retrieval_tab, random_choice = window.psychometric_tab, window.retrieval_tab, rng.choice
    counts, table, inputs = psychometric_tab.counts_panel, retrieval_tab.table, retrieval_tab.input_panel

    def pick_random_cell(sheet, columns):
        return sheet, rng.randrange(min(sheet.model().rowCount(), 12)), random_choice(columns)

    def choose_random_option(combo_box):
        choose_option(combo_box, random_choice(list(combo_box._options)))

    def type_count():
        columns = [0, 1] if counts.model.is_outcome_table else [0, 1, 2]
        type_in_cell(*pick_random_cell(counts.sheet, columns), random_choice(CELL_TEXTS))

    def paste_counts():
        cell = pick_random_cell(counts.sheet, [0])
        if counts.model.is_outcome_table:  # A larger block would open the import dialog.
            paste_text(*cell, f"7\t{random_choice(CELL_TEXTS)}")
        else:
            paste_text(
                *cell, "".join(f"{x}\t{random_choice(CELL_TEXTS)}\t{random_choice(CELL_TEXTS)}\n" for x in range(4))
            )

    def edit_list(editor):
        editor.sheet.setCurrentIndex(editor.model.index(rng.randrange(3), 0))
        random_choice(
            [
                editor.up_button,
                editor.down_button,
                editor.remove_button,
                *[editor.add_button] * (len(editor.model.names) < 5),
            ]
        ).click()
        editor.sheet.commit_edit()

    def save_and_reopen():
        window.project_files.save_to(path)
        window.project_files.open_paths([path])

    def trigger_actions(*names):
        for name in names:
            window.menus.actions[name].trigger()

    common_actions = [lambda: trigger_actions("undo"), lambda: trigger_actions("undo", "undo", "redo"), save_and_reopen]
    return [
        *common_actions,
        *[type_count] * 3,
        paste_counts,
        lambda: random_choice([counts.insert_row_action, counts.delete_rows_action]).trigger(),
        lambda: (
            psychometric_tab.browser.add_button
            if len(psychometric_tab.part.value.curves) < random_choice([1, 2, 3])
            else psychometric_tab.browser.remove_button
        ).click(),
        lambda: choose_random_option(
            random_choice(
                [
                    psychometric_tab.browser.curve_combo,
                    psychometric_tab.settings.task,
                    psychometric_tab.settings.shape,
                    *psychometric_tab.curves_page.comparison_combos,
                ]
            )
        ),
        lambda: random_choice(
            [
                psychometric_tab.settings.log_axis.click,
                lambda: choose_option(psychometric_tab.settings.grid_mode, rng.random() < 0.3),
            ]
        )(),
        lambda: fill_field(
            random_choice(
                [
                    psychometric_tab.posterior_page.reporting_settings.interval,
                    psychometric_tab.posterior_page.reporting_settings.threshold_percent,
                ]
            ),
            random_choice(CELL_TEXTS),
        ),
        lambda: psychometric_tab.pages.setCurrentIndex(rng.randrange(3)),
    ], [
        *common_actions,
        *[
            lambda: type_in_cell(
                *pick_random_cell(table.sheet, [table.model.input_column or 0]), random_choice(CELL_TEXTS)
            )
        ]
        * 2,
        lambda: type_in_cell(*pick_random_cell(inputs.classifiers.sheet, [0]), random_choice(TERM_TEXTS)),
        lambda: edit_list(random_choice([inputs.classifiers, inputs.grades])),
        lambda: choose_random_option(
            random_choice([inputs.source, inputs.estimator, retrieval_tab.query_panel.syntax, table.sort_by])
        ),
        lambda: random_choice(
            [table.hide_empty.click, lambda: retrieval_tab.cost_panel.slider.setValue(rng.randint(-80, 40))]
        )(),
        lambda: (
            retrieval_tab.input_panel.judge_button.click(),
            retrieval_tab.screening_page.judging_panel.judge_record(random_choice([0, 1])),
            retrieval_tab.show_page("categories"),
        ),
    ]


def assert_results_are_current(window):
    current_index = window.tabs.currentIndex()
    for tab_index in (1 - current_index, current_index):  # a hidden tab computes when it is next shown
        window.tabs.setCurrentIndex(tab_index)
        wait_until_idle(window)
    project, psychometric_tab, retrieval_tab = window.document.project, window.psychometric_tab, window.retrieval_tab
    results = fit_study(project.study)
    assert psychometric_tab.curves_page.table.table == study_tables.build_conditions_table(project.study, results)
    summary = results[psychometric_tab.selection.index].summary
    assert psychometric_tab.posterior_page.estimates.table.rows == (
        study_tables.build_estimates_table(summary, include_derived=False).rows if summary else []
    )
    decision = compute_decision(project.retrieval)
    expected = search_tables.build_summary_table(decision).rows
    assert [list(map(get_display_text, row)) for row in retrieval_tab.summary.table.rows] == [
        list(map(get_display_text, row)) for row in expected
    ]
    assert retrieval_tab.table.model.decision.retrieve_mask.tolist() == decision.retrieve_mask.tolist()
    assert retrieval_tab.query_panel._stage.exact.text == build_exact_query(decision).text


def test_2000_random_edits(window, tmp_path):
    initial_project = load_example("textbook")
    initial_project = replace(
        initial_project,
        retrieval=replace(initial_project.retrieval, collection=load_example("screening").retrieval.collection),
    )
    window.document.reset_project(initial_project, None)
    rng, allocated_block_counts = random.Random(1), []
    actions_by_tab = build_edit_actions(window, rng, tmp_path / "a.kakushin")
    for step in range(1, 2_001):
        window.tabs.setCurrentIndex(step // 25 % 2)
        rng.choice(actions_by_tab[window.tabs.currentIndex()])()
        if rng.random() < 0.3:  # Otherwise edits arrive in bursts, faster than results are computed.
            QApplication.processEvents()
        if step % 20 == 0:
            assert_results_are_current(window)
        if step % 500 == 0:
            gc.collect()
            allocated_block_counts.append(sys.getallocatedblocks())
    assert window.document.undo_stack.count() > 500
    window.document.undo_stack.setIndex(0)
    assert window.document.project == initial_project
    assert_results_are_current(window)
    # The undo stack retains a few dozen objects per edit; a leaked widget or result would add thousands.
    assert allocated_block_counts[-1] - allocated_block_counts[1] < 60 * 1_000
