"""Signal detection and psychometric curves are not added to each other."""

import pytest

from tests.gui.driver import accept_import, click_button, import_counts, wait_until_idle

DETECTION = "subject,stimulus,response\n" + "a,0,0\na,1,1\na,0,0\na,1,1\na,0,1\na,1,0\n" * 5
CURVE = "level,longer,shorter\n1,0,20\n2,5,15\n3,14,6\n4,20,0\n"


@pytest.mark.parametrize(("first", "second"), [(DETECTION, CURVE), (CURVE, DETECTION)], ids=["curve", "detection"])
def test_conflicting_data_replace_by_default_and_cannot_be_added(window, tmp_path, first, second):
    def check_conflict(dialog):
        wait_until_idle(dialog)
        assert not dialog.append_check_box.isChecked() and "replaces" in dialog.conflict_bar.notices[0].text
        click_button(dialog.append_check_box)
        wait_until_idle(dialog)
        assert "4 stimulus levels" in dialog.error_bar.notices[0].text and not dialog.import_button.isEnabled()
        click_button(dialog.append_check_box)
        accept_import(dialog)

    (tmp_path / "first.csv").write_text(first, encoding="utf-8")
    (tmp_path / "second.csv").write_text(second, encoding="utf-8")
    import_counts(window, tmp_path / "first.csv")
    import_counts(window, tmp_path / "second.csv", handler=check_conflict)
    study = window.document.project.study
    assert (len(study.curves), study.model.is_signal_detection) == (1, second == DETECTION)
