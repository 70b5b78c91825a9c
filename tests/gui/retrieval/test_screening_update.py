"""The stopping panel when records are imported into a finished screening."""

from copy import replace

from core.project.project import create_empty_project
from core.project.retrieval import editing
from core.retrieval.judgement_log import Judgement, JudgementLog
from tests import simulated
from tests.gui.driver import handle_dialogs, patch_file_dialog, trigger_action, wait_until_idle


def test_an_import_withdraws_both_verdicts_and_undo_restores_them(window, tmp_path):
    log = JudgementLog(Judgement(record, int(record < 40), "ranked") for record in range(380))
    search = editing.update_collection(simulated.make_judged_retrieval(*simulated.simulate_records(400), 0), log=log)
    window.document.reset_project(replace(create_empty_project(), retrieval=search), None)
    window.show_tab("search")
    panel = window.retrieval_tab.screening_page.stopping_panel

    def get_verdicts():
        window.retrieval_tab.show_page("screening")
        wait_until_idle(window)
        return panel.cost_rule_box.conclusion_label.text(), panel.recall_rule_box.conclusion_label.text()

    stopping_verdicts = "The expected benefit no longer exceeds the cost.", "A recall of 95% is assured."
    assert get_verdicts() == stopping_verdicts
    path = tmp_path / "update.csv"
    path.write_text("title,abstract\n" + "".join(f"Update {index},Simulated {index}\n" for index in range(20)), "utf-8")
    with patch_file_dialog(path), handle_dialogs():
        trigger_action(window, "import-records")
    assert get_verdicts() == ("Too early to say.", "A recall of 95% is not yet assured.")
    assert "later imports: 20" in panel.recall_rule_box.explanation_label.text()
    trigger_action(window, "undo")
    assert get_verdicts() == stopping_verdicts
