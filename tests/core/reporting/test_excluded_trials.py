"""Only trials count as excluded trials, however a log marks its other rows."""

import pytest

EXPECTED_SENTENCE = "Of 80 trials, 15 were left out on import"


def format_log(other_row):
    """Return 10 practice trials and 70 test trials, of which 5 timed out, each preceded by `other_row`."""
    lines = ["task,level,response,rt", "instructions,,,900"]
    for index in range(80):
        level, timed_out = index % 5, index >= 75
        lines.append(other_row.format(level=level))
        answer = "," if timed_out else f"{int(index // 5 % 4 < level)},{400 + index}"
        lines.append(f"{'practice' if index < 10 else 'test'},{level},{answer}")
    return "\n".join(lines)


@pytest.mark.parametrize(
    ("other_row", "options"),
    [
        ("fixation,,,", "--drop task=practice"),
        ("fixation,null,null,null", "--keep task=test"),
        ("fixation,{level},,", "--drop task=practice"),
        ("cross,{level},null,null", "--keep task=test"),
        ("cross,{level},,", "--range rt 100 3000 --drop task=practice"),
        ("fixation,{level},0,500", "--keep task=test"),
        ("cross,+,0,500", "--keep task=test"),
    ],
)
def test_the_notes_and_the_report_count_trials(batch, file_writer, tmp_path, other_row, options):
    arguments = "--level level --response response --task comparison --no-checks".split() + options.split()
    output = batch("fit", file_writer(format_log(other_row)), *arguments, "--report", tmp_path / "a.html")
    assert output["conditions"][0]["trials"] == 65
    assert EXPECTED_SENTENCE in " ".join(output["notes"]) and EXPECTED_SENTENCE in (tmp_path / "a.html").read_text(
        "utf-8"
    )


def test_guessed_filters_count_the_same(study_importer, file_writer):
    assert EXPECTED_SENTENCE in study_importer(file_writer(format_log("fixation,{level},,")))[1]
