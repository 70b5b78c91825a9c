import zipfile

import pytest
import xlsxwriter

from tests.paths import DATA_DIRECTORY

CANONICAL_CSV = "level,greater,less\n-1.5,2,18\n0,10,10\n1.5,15,5\n3,19,1\n"
ROWS = [(-1.5, 2, 18), (0, 10, 10), (1.5, 15, 5), (3, 19, 1)]
JAPANESE_CSV = CANONICAL_CSV.replace("level,greater,less", "刺激値,大きい,小さい")


def build_counts_csv(header, format_row):
    """Return CSV text with `header` and one line `format_row(level, greater, less)` for each of ROWS."""
    return header + "\n" + "".join(format_row(*row) + "\n" for row in ROWS)


def build_trials_csv(header, row_template, positive_response, negative_response):
    """Return CSV text with one line per trial of ROWS. `row_template` is formatted with the level and the response."""
    return build_counts_csv(
        header,
        lambda x, greater_count, less_count: "\n".join(
            [row_template.format(x, positive_response)] * greater_count
            + [row_template.format(x, negative_response)] * less_count
        ),
    )


INPUT_VARIANTS = {
    "clean": CANONICAL_CSV,
    "count and total": build_counts_csv("x,correct,n", lambda x, greater_count, _: f"{x},{greater_count},20"),
    "proportions": build_counts_csv(
        "level,proportion,trials", lambda x, greater_count, _: f"{x},{greater_count / 20},20"
    ),
    "percentages": build_counts_csv("level,percent,trials", lambda x, greater_count, _: f"{x},{5 * greater_count},20"),
    "per cent signs": build_counts_csv("level,p,trials", lambda x, greater_count, _: f"{x},{5 * greater_count}%,20"),
    "trials": build_trials_csv("level,response", "{},{}", 1, 0),
    "trials in words": build_trials_csv("intensity,answer", "{},{}", "Longer", "shorter"),
    "no header": CANONICAL_CSV.partition("\n")[2],
    "no header, totals": build_counts_csv("", lambda x, greater_count, _: f"{x} {greater_count} 20"),
    "tabs": CANONICAL_CSV.replace(",", "\t"),
    "semicolons and decimal commas": CANONICAL_CSV.replace(",", ";").replace(".", ","),
    "quoted decimal commas": build_counts_csv(
        "level,greater,less",
        lambda x, greater_count, less_count: f'"{x}",{greater_count},{less_count}'.replace(".", ","),
    ),
    "BOM and CRLF": "\ufeff" + CANONICAL_CSV.replace("\n", "\r\n"),
    "UTF-16": CANONICAL_CSV.replace(",", "\t").encode("utf-16"),
    "Shift-JIS": JAPANESE_CSV.encode("cp932"),
    "title rows": "Experiment 2\nRun on 3 May, room 4\n\n" + CANONICAL_CSV,
    "blank rows": CANONICAL_CSV.replace("\n", "\n,,\n\n"),
    "trailing separators": CANONICAL_CSV.replace("\n", ",,\n"),
    "padding": CANONICAL_CSV.replace(",", " , "),
    "letter case": CANONICAL_CSV.upper(),
    "duplicate headers": build_counts_csv("level,greater,less,note,note", lambda *row: "{},{},{},a,b".format(*row)),
    "full-width digits": CANONICAL_CSV.translate(
        {ord(character): ord(character) + 0xFEE0 for character in "0123456789.-"}
    ),
    "typographic minus": CANONICAL_CSV.replace("-", "−"),
    "a row of totals": CANONICAL_CSV + "Total,46,34\n",
    "a row of units": CANONICAL_CSV.replace("less\n", "less\n(dB),(n),\n"),
    "totals under a condition": "condition," + CANONICAL_CSV.strip().replace("\n", "\ndata,") + "\nTotal,3,46,34\n",
    "row numbers under No.": "No.,level,yes,n\n"
    + "".join(f"{index},{x},{greater_count},20\n" for index, (x, greater_count, _) in enumerate(ROWS, 1)),
    "trial numbers under n": "level,n,correct\n"
    + "".join(
        f"{line}\n".replace(",", f",{index},") for index, line in enumerate(build_trials_csv("", "{},{}", 1, 0).split())
    ),
    "per cent in the header": build_counts_csv(
        "level,yes (%),n", lambda x, greater_count, _: f"{x},{5 * greater_count},20"
    ),
    "per cent before the header": build_counts_csv(
        "level,% yes,% no,n", lambda x, greater_count, less_count: f"{x},{5 * greater_count},{5 * less_count},20"
    ),
    "Y and N": CANONICAL_CSV.replace("greater,less", "Y,N"),
    "y of n": build_counts_csv("x,n,y", lambda x, greater_count, _: f"{x},20,{greater_count}"),
    "plus and minus": build_trials_csv("level,response", "{},{}", "+", "-"),
    "errors and a total": build_counts_csv("level,incorrect,n", lambda x, _, less_count: f"{x},{less_count},20"),
    "error rates": build_counts_csv("level,error_rate,n", lambda x, _, less_count: f"{x},{less_count / 20},20"),
    "per cent wrong": build_counts_csv("level,% wrong,n", lambda x, _, less_count: f"{x},{5 * less_count},20"),
    "errors, trial by trial": build_trials_csv("level,error", "{},{}", 0, 1),
    "units under four headers": build_counts_csv(
        "level,greater,less,n\n(dB),-,-,-", lambda x, greater_count, less_count: f"{x},{greater_count},{less_count},20"
    ),
    "Palamedes": build_counts_csv("StimLevels,NumPos,OutOfNum", lambda x, greater_count, _: f"{x},{greater_count},20"),
    "a constant contrast": build_trials_csv("contrast,secs,correct", "0.9,{},{}", 1, 0),
    "elapsed time": "level,time_elapsed,rt,trial_index,hit\n"
    + "".join(
        f"{line}\n".replace(",", f",{index * 1.5},0.{index},{index},")
        for index, line in enumerate(build_trials_csv("", "{},{}", 1, 0).split())
    ),
    "a separator hint": "sep=;\n" + CANONICAL_CSV.replace(",", ";"),
    "EUC-JP": JAPANESE_CSV.encode("euc_jp"),
    "timeouts": build_trials_csv("level,response", "{},{}", "yes", "no") + "0,timeout\n3,Too slow\n" * 30,
    "levels in per cent": build_counts_csv("level,greater,less", lambda *row: "{}%,{},{}".format(*row)),
    "other column order": build_counts_csv(
        "less,Level (dB),greater", lambda x, greater_count, less_count: f"{less_count},{x},{greater_count}"
    ),
}


@pytest.mark.parametrize("variant", INPUT_VARIANTS)
def test_each_input_variant_imports_the_same_rows(row_importer, file_writer, variant):
    assert row_importer(file_writer(INPUT_VARIANTS[variant])) == {"data": ROWS}


def test_unknown_binary_responses_require_positive_option(row_importer, batch, file_writer):
    path = file_writer(build_trials_csv("level,response", "{},{}", "f", "j"))
    assert "“f”" in batch.run_failing("fit", path)
    assert row_importer(path, "--positive", "F") == {"data": ROWS}


def test_imports_raw_psychopy_file(row_importer, file_writer):
    text = build_trials_csv(
        "\ufefftext.started,trials.intensity,trials.response,date,date\n0.2,,,May,May", ",{},{},May,May", 1, 0
    )
    assert row_importer(file_writer(text + "9.1,,,May,May\n")) == {"data": ROWS}


def test_imports_raw_jspsych_file(row_importer, file_writer):
    header = '"rt","task","stimulus","coherence","correct"\n'
    header += '"1","welcome","<p>Hi,\n""you""</p>","",""\n"2","practice","","9","true"'
    path = file_writer(build_trials_csv(header, '"412","test","a.png","{}","{}"', "true", "false"))
    assert row_importer(path, "--keep", "task=test", "--level", "coherence", "--response", "correct") == {"data": ROWS}


def test_imports_wide_format(row_importer, file_writer):
    path = file_writer(
        build_counts_csv(
            "level,Dim,Bright,n", lambda x, greater_count, less_count: f"{x},{greater_count},{less_count},20"
        )
    )
    assert row_importer(path) == {
        "Dim": ROWS,
        "Bright": [(x, less_count, greater_count) for x, greater_count, less_count in ROWS],
    }


def test_conditions_from_any_columns_in_order_of_appearance(row_importer, file_writer):
    text = "eye,room,level,greater,less\n" + "".join(
        f"{eye},{site},{x},{greater_count},{less_count}\n"
        for eye, site in ("Rb", "La", "Ra")
        for x, greater_count, less_count in ROWS
    )
    assert list(row_importer(file_writer(text), "--by", "eye", "--by", "room").items()) == [
        (name, ROWS) for name in ("R, b", "L, a", "R, a")
    ]


def test_titled_blocks_are_conditions(row_importer, file_writer):
    assert row_importer(file_writer(f"Ai\n{CANONICAL_CSV}\nKen\n{CANONICAL_CSV}")) == {"Ai": ROWS, "Ken": ROWS}


def test_multiple_keep_filters_all_apply(row_importer, file_writer):
    path = file_writer("a,b,level,response\nx,x,1,1\nx,y,2,1\ny,x,3,1\n")
    assert row_importer(path, "--keep", "a=x", "--keep", "b=x") == {"data": [(1, 1, 0)]}


def test_each_file_is_imported_as_one_participant(row_importer, file_writer):
    assert row_importer(
        file_writer(CANONICAL_CSV, "ai.csv"), file_writer(INPUT_VARIANTS["letter case"], "ken.csv")
    ) == {"ai": ROWS, "ken": ROWS}


def test_imports_default_or_named_worksheet(row_importer, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as workbook:
        workbook.add_worksheet("Cover").write(0, 0, "Read me")
        for name, rows in (("First", ROWS), ("Second", ROWS[1:])):
            sheet = workbook.add_worksheet(name)
            for index, row in enumerate([("level", "greater", "less"), *rows]):
                sheet.write_row(index + 2, 1, row)
    assert row_importer(tmp_path / "book.xlsx") == {"book": ROWS}
    assert row_importer(tmp_path / "book.xlsx", "--sheet", "second") == {"book": ROWS[1:]}


def test_imports_xls_workbook(row_importer):
    assert row_importer(DATA_DIRECTORY / "counts.xls") == {"counts": ROWS}


def test_imports_ods_workbook(row_importer, tmp_path):
    cell_template = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = "".join(f"<table:table-row>{''.join(map(cell_template.format, row))}</table:table-row>" for row in ROWS)
    with zipfile.ZipFile(tmp_path / "book.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content><table:table table:name="A">{rows}</table:table></office:document-content>',
        )
    assert row_importer(tmp_path / "book.ods") == {"book": ROWS}


def test_percentages_giving_non_integer_counts_are_rounded_with_note(batch, row_importer, file_writer):
    path = file_writer(INPUT_VARIANTS["percentages"].replace(",75,", ",76,"))
    assert row_importer(path) == {"data": ROWS}
    assert "rounded" in batch("fit", path)["notes"][0]


def test_ambiguous_number_requires_decimal_option(batch, row_importer, file_writer):
    path = file_writer("level;greater;less\n1,234;2;8\n2,345;7;3\n")
    assert "Line 2" in batch.run_failing("fit", path) and "1234 or 1.234" in batch.run_failing("fit", path)
    assert row_importer(path, "--decimal", "comma")["data"][0][0] == 1.234
    assert row_importer(path, "--decimal", "point")["data"][0][0] == 1234


@pytest.mark.parametrize(
    ("content", "fragments"),
    [
        (CANONICAL_CSV.replace("0,10,", "0,-10,"), ["Line 3", "greater", "negative"]),
        (CANONICAL_CSV.replace("15,5", "15,5.5"), ["Line 4", "less", "whole"]),
        (CANONICAL_CSV.replace("19", "l9"), ["Line 5", "l9"]),
        (CANONICAL_CSV.replace("0,10,10", "0,10"), ["Line 3", "blank"]),
        (CANONICAL_CSV.replace("1.5,15", "1,5,15"), ["Line 4", "decimal"]),
        (CANONICAL_CSV.replace("3,19", '"3,19'), ["Line 5", "quotation"]),
        (INPUT_VARIANTS["count and total"].replace("19,", "21,"), ["Line 5", "more than the total"]),
        (INPUT_VARIANTS["trials"] + "3,2\n", ["Line 82", "third kind"]),
        ("a,b,c\n1,2,3\n2,3,1\n", ["--level", "“a”"]),
        ("level,left,right,n\n1,2,3,20\n2,9,8,20\n3,18,17,20\n", ["do not add up"]),
        (build_trials_csv("level,response,correct", "{},{}", "right,0", "left,1"), ["same purpose"]),
        ("level;greater;less\n1;1.000;950\n2;20;5\n", ["Line 2", "1000 or 1", "--decimal"]),
        ("level,greater,less\n", ["no data"]),
        ("", ["no data"]),
        (b"PK\x03\x04 broken", ["spreadsheet"]),
        ("x," * 3_000 + "\n", ["columns", "2,000"]),
    ],
    ids=range(16),
)
def test_invalid_input_error_reports_cause_and_location(batch, file_writer, content, fragments):
    message = batch.run_failing("fit", file_writer(content))
    assert all(fragment in message for fragment in ["data.csv", *fragments]), message


def test_too_many_rows_are_rejected(batch, file_writer):
    assert "2,000,000" in batch.run_failing("fit", file_writer("level,response\n" + "1,0\n" * 2_100_000))
