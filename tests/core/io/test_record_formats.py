"""One synthetic citation in every import format, and its RIS export as parsed by rispy."""

import pytest
import rispy

from core.common.messages import InputError
from core.io.export.record_export import export_records
from core.io.project import format_1
from core.io.records.markup import strip_markup
from core.io.records.record_import import read_records
from core.io.records.record_merge import merge_record_files
from core.project.retrieval.defaults import create_blank_retrieval
from core.retrieval.records import Heading
from tests.paths import REGRESSION_DIRECTORY

TITLE, ABSTRACT = "Calls of naïve owls & bats", "About 5% call at dusk."
CITATION = {
    "kind": "JOUR", "title": TITLE, "abstract": ABSTRACT, "authors": ("Doe, Jo", "Roe, Kim"), "year": "2020",
    "journal": "Night Birds", "volume": "12", "issue": "3", "pages": "145-149", "issn": "1234-567X",
    "doi": "10.5555/owl_1", "pmid": "31234567",
}  # fmt: skip
RIS = (
    f"TY  - JOUR\nDB  - Ovid MEDLINE(R)\nID  - 31234567\nT1  - {TITLE}\nA1  - Doe, Jo\nA1  - Roe, Kim\nY1  - 2020//\n"
    f"N2  - {ABSTRACT}\nKW  - *Owls/ph [Physiology]\nKW  - Owls/ge [Genetics]\nKW  - Animals\nKW  - dusk chorus\n"
    "JF  - Night Birds\nVL  - 12\nIS  - 3\nSP  - 145\nEP  - 9\nSN  - 1234567x (ISSN)\n"
    "DO  - https://dx.doi.org/10.5555/owl_1\nER  - \n"
)
PUBMED = (
    f"PMID- 31234567\nOWN - NLM\nIS  - 1234-567X (Print)\nIS  - 1234-567X (Linking)\nVI  - 12\nIP  - 3\n"
    f"DP  - 2020 Mar\nTI  - {TITLE}\nPG  - 145-9\nLID - S12 [pii]\nLID - 10.5555/owl_1 [doi]\nAB  - {ABSTRACT}\n"
    "FAU - Doe, Jo\nAU  - Doe J\nFAU - Roe, Kim\nAU  - Roe K\nJT  - Night Birds\nMH  - Owls/*physiology/genetics\n"
    "MH  - Animals\nOT  - *dusk chorus\nPHST- 2019/01/01 [received]\nPHST- 2019/06/01 [accepted]\n"
)
OVID = (
    f"Search Strategy:\n1 owls (2)\n\n<1>\nVN  - Ovid Technologies\nDB  - Ovid MEDLINE(R)\nUI  - 31234567\n"
    f"AU  - Doe, Jo\nAU  - Roe, Kim\nTI  - {TITLE}\nSO  - Night Birds. 12(3):145-9, 2020 Mar.\nAB  - {ABSTRACT}\n"
    "MH  - *Owls/ph, ge [Physiology, Genetics]\nMH  - Animals\nKW  - dusk chorus\nIS  - 1234-567X\n"
    "PT  - Journal Article\nDO  - https://dx.doi.org/10.5555/owl_1\n"
)
OVID_LONG_LABELS = (
    f"<1>\nUnique Identifier\n  31234567\nTitle\n  {TITLE}\nSource\n  Night Birds. 12(3):145-9, 2020 Mar.\n"
    f"Authors Full Name\n  Doe, Jo\n  Roe, Kim\nMeSH Subject Headings\n    *Owls/ph, ge [Physiology, Genetics]\n"
    f"    Animals\nKeyword Heading\n    dusk chorus\nAbstract\n  {ABSTRACT}\nISSN\n  1234-567X\n"
    "Digital Object Identifier\n  https://dx.doi.org/10.5555/owl_1\nPublication Type\n  Journal Article.\n"
)
ENDNOTE = (
    f"%0 Journal Article\n%A Doe, Jo\n%A Roe, Kim\n%T {TITLE}\n%J Night Birds\n%D 2020\n%V 12\n%N 3\n%P 145-9\n"
    f"%@ 1234-567X\n%R 10.5555/owl_1\n%M 31234567\n%~ PubMed\n%K Owls/*physiology/genetics\nAnimals\ndusk chorus\n"
    f"%X {ABSTRACT}\n"
)
XML_RECORD = (
    '<record><database name="My.enl">My.enl</database><ref-type name="Journal Article">17</ref-type><contributors>'
    "<authors><author><style>Doe, Jo</style></author><author>Roe, Kim</author></authors><secondary-authors>"
    "<author>Editor, A</author></secondary-authors></contributors><titles><title><style>Calls of </style>"
    '<style face="italic">naïve</style><style> owls &amp; bats</style></title><secondary-title>Night Birds'
    "</secondary-title></titles><pages>145-9</pages><volume>12</volume><number>3</number><keywords><keyword>"
    "Owls/*physiology/genetics</keyword><keyword>Animals</keyword><keyword>dusk chorus</keyword></keywords><dates>"
    "<year>2020</year></dates><isbn>1234-567X (Print)&#xD;1234-567X (Linking)</isbn><accession-num>31234567"
    f"</accession-num><abstract>{ABSTRACT}</abstract><electronic-resource-num>10.5555/owl_1"
    "</electronic-resource-num><remote-database-provider>NLM</remote-database-provider></record>\n"
)
BIBTEX = (
    '@string{nb = "Night Birds"}\n@ARTICLE{same,\n  author = {Doe, Jo and\n Roe, Kim},\n'
    '  title = {{Calls} of \\emph{na{\\"\\i}ve} owls \\& bats},\n  journal = nb, year = 2020, volume = "12",\n'
    f"  number = {{3}}, pages = {{145--149}}, issn = {{1234567X}}, doi = {{10.5555/owl\\_1}},\n"
    f"  pmid = {{31234567}}, abstract = {{{ABSTRACT}}}\n}}\n"
)
REFWORKS = (
    f"RT Journal Article\nA1 Doe, Jo\nA1 Roe, Kim\nT1 {TITLE}\nJF Night Birds\nYR 2020\nVO 12\nIS 3\nSP 145\nOP 149\n"
    f"AB {ABSTRACT}\nSN 1234-567X\nDO 10.5555/owl_1\nPMID 31234567\n"
)
WEB_OF_SCIENCE = (
    f"PT J\nAU Doe, Jo\n   Roe, Kim\nTI {TITLE}\nSO Night Birds\nAB {ABSTRACT}\nSN 1234-567X\nPY 2020\nVL 12\nIS 3\n"
    "BP 145\nEP 149\nDI 10.5555/owl_1\nPM 31234567\nER\n"
)
REFWORKS_HEADER = (
    "Reference Type\tAuthors, Primary\tTitle Primary\tPeriodical Full\tPub Year\tVolume\tIssue\tStart Page\t"
    "Other Pages\tAbstract\tISSN/ISBN\tDOI\tPMID\tUser 1\t\n"
)
REFWORKS_ROW = (
    f"Journal Article\tDoe, Jo;Roe, Kim\t{TITLE}\tNight Birds\t2020\t12\t3\t145\t149\t{ABSTRACT}\t1234-567X\t"
    "10.5555/owl_1\t31234567\t \t\n"
)
FORMATS_WITH_HEADINGS = {
    "RIS": f"1.\n{RIS}\n2.\n{RIS}",
    "PubMed": f"{PUBMED}\n{PUBMED}",
    "Ovid": OVID + OVID[OVID.index("\n<1>") :].replace("<1>", "<2. >"),
    "Ovid in words": f"{OVID_LONG_LABELS}\n{OVID_LONG_LABELS}",
    "EndNote": f"{ENDNOTE}\n{ENDNOTE}",
    "EndNote XML": f'<?xml version="1.0" encoding="UTF-8"?><xml><records>{XML_RECORD * 2}</records></xml>',
}
FORMATS = FORMATS_WITH_HEADINGS | {
    "BibTeX": f"Exported today\n{BIBTEX}\n{BIBTEX}",
    "RefWorks": f"{REFWORKS}\n{REFWORKS}",
    "RefWorks table": REFWORKS_HEADER + REFWORKS_ROW * 2,
    "Web of Science": f"FN Export\nVR 1.0\n{WEB_OF_SCIENCE}\n{WEB_OF_SCIENCE}\nEF",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "  \n"], ids=["LF", "CRLF", "CR", "spaces"])
@pytest.mark.parametrize("name", FORMATS)
def test_each_format_gives_the_same_citation(file_writer, name, line_end):
    record_file = read_records(file_writer(FORMATS[name].replace("\n", line_end), "export.txt", "utf-8-sig"))
    assert [{field: getattr(record, field) for field in CITATION} for record in record_file.records] == [CITATION] * 2
    assert record_file.errors == []


@pytest.mark.parametrize("name", FORMATS_WITH_HEADINGS)
def test_subject_headings_are_not_keywords(file_writer, name):
    record = read_records(file_writer(FORMATS_WITH_HEADINGS[name])).records[0]
    assert record.headings == (Heading("Owls", ("physiology", "genetics"), True), Heading("Animals"))
    assert record.keywords == ("dusk chorus",)


@pytest.mark.parametrize("name", ["RIS", "PubMed", "Ovid"])
def test_typographic_substitutions_do_not_change_records(file_writer, name):
    modified_text = FORMATS[name].replace("  - C", "\xa0 – C").replace("ï", "i\u0308")
    assert read_records(file_writer(modified_text)).records == read_records(file_writer(FORMATS[name])).records


def test_spreadsheet_formatted_numbers_are_normalised(file_writer):
    record = read_records(file_writer('title,year,volume,pmid\nOwls,２０２０,12.0,"31,234,567"\n')).records[0]
    assert (record.year, record.volume, record.pmid) == ("2020", "12", "31234567")


def test_keywords_of_an_unknown_database_are_headings_only_if_marked(file_writer):
    keyword_lines = "".join(
        f"KW  - {keyword}\n" for keyword in ["Input/output", "HIV/AIDS", "*Owls", "Stroke/therapy", "Hand"]
    )
    record = read_records(file_writer(f"TY  - JOUR\nTI  - A\n{keyword_lines}ER  - \n")).records[0]
    assert record.keywords == ("Input/output", "HIV/AIDS", "Hand")
    assert record.headings == (Heading("Owls", (), True), Heading("Stroke", ("therapy",)))


def test_embase_columns_give_headings_and_authors(file_writer):
    text = (
        "Title,Author Names,Emtree Drug Index Terms,Emtree Medical Index Terms (Major Focus)\n"
        'Owls,"Doe J., van Roe K.-L.","2,4 dinitrophenol (drug dose, toxicity), water",owl\n'
    )
    record = read_records(file_writer(text)).records[0]
    assert record.authors == ("Doe J.", "van Roe K.-L.")
    expected = Heading("owl", (), True), Heading("2,4 dinitrophenol", ("drug dose", "toxicity")), Heading("water")
    assert record.headings == expected


def import_and_export(path, suffix):
    retrieval = merge_record_files(create_blank_retrieval(), [read_records(path)]).retrieval
    export_records(output_path := path.with_name(f"out.{suffix}"), retrieval, range(len(retrieval.collection.records)))
    return retrieval.collection.records, output_path


@pytest.mark.parametrize("name", FORMATS)
def test_rispy_reads_each_exported_field_from_its_standard_tag(file_writer, name):
    entry = rispy.load(import_and_export(file_writer(FORMATS[name]), "ris")[1], encoding="utf-8")[0]
    expected = {
        "type_of_reference": "JOUR", "title": TITLE, "abstract": ABSTRACT, "authors": ["Doe, Jo", "Roe, Kim"],
        "year": "2020", "secondary_title": "Night Birds", "volume": "12", "number": "3", "start_page": "145",
        "end_page": "149", "issn": "1234-567X", "doi": "10.5555/owl_1", "accession_number": "31234567",
    }  # fmt: skip
    assert {field: entry.get(field) for field in expected} == expected
    assert len(entry["notes"]) == 2 and "unknown_tag" not in entry


@pytest.mark.parametrize("suffix", ["ris", "csv"])
@pytest.mark.parametrize("name", FORMATS)
def test_every_format_round_trips_through_export(file_writer, name, suffix):
    records, output_path = import_and_export(file_writer(FORMATS[name]), suffix)
    assert read_records(output_path).records == records


@pytest.mark.parametrize(
    "name",
    "ovid-tagged.txt ty-not-first.ris tag-after-end.ris no-ty.ris endnote.enw endnote.xml refs.bib".split(),
)
def test_irregular_files_import_both_records(name):
    record_file = read_records(REGRESSION_DIRECTORY / name)
    assert [record.title[:4] for record in record_file.records] in (["Owls", "Bats"], ["Owls", "Moth"])
    assert record_file.errors == []


def test_a_tag_after_the_end_line_belongs_to_the_record_before():
    notes = [dict(record.other)["NL"] for record in read_records(REGRESSION_DIRECTORY / "tag-after-end.ris").records]
    assert notes == ["Night Birds", "Night Insects"]


def test_line_numbers_are_correct_in_long_file(file_writer):
    text = "TY  - JOUR\r\nTI  - Owls\r\nAB  - " + "word " * 200 + "\r\n  more\r\nER  - \r\n\r\n"
    record_file = read_records(file_writer(text * 1_000 + "TY  - JOUR\r\nPY  - 2020\r\nER  - \r\n"))
    assert len(record_file.records) == 1_001 and "record 1001 (line 6001)" in record_file.errors[0]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<i>Strix</i> <i>aluco</i> in CO<sub>2</sub>", "Strix aluco in CO2"),
        ("<jats:title>Aim</jats:title><jats:p>To count.</jats:p>", "Aim To count."),
        ("&lt;b&gt;R&amp;amp;D&lt;/b&gt; &#946; &beta;", "R&D β β"),
        ("10<sup>-3</sup> Ca<sup>2+</sup>", "10⁻³ Ca2+"),
        ("p<a and n>5, p<0.05 or x>1, R&D; a&para=1", "p<a and n>5, p<0.05 or x>1, R&D; a&para=1"),
    ],
)
def test_markup_is_stripped_and_mathematics_is_preserved(markup, text):
    assert strip_markup(markup) == text


def test_words_split_by_markup_are_found(batch):
    assert batch("decide", REGRESSION_DIRECTORY / "markup.ris", "--term", '"Strix aluco"', "--term", "CO2")["hits"] == [
        1,
        1,
    ]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"M{\"u}ller, \c{C}elik and Erd\H{o}s", "Müller, Çelik and Erdős"),
        (r"CO$_2$ and $\alpha$ waves", "CO2 and α waves"),
        (r"5% cost $10, and 7\% cost $20", "5% cost $10, and 7% cost $20"),
        (r"\textit{Strix {A}luco} p {\textless} ~3", "Strix Aluco p < ~3"),
    ],
)
def test_latex_becomes_text(file_writer, latex, text):
    assert read_records(file_writer(f"@article{{a,\n title = {{{latex}}}\n}}\n")).records[0].title == text


def test_malformed_bibtex_entry_is_imported_and_reported(file_writer):
    record_file = read_records(
        file_writer("@article{a,\n title = {Owls},\n abstract = {Open {brace}\n\n@book{b, title={Bats}}\n")
    )
    assert [record.title for record in record_file.records] == ["Owls", "Bats"]
    assert "record 1 (line 1)" in record_file.errors[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [(FORMATS["EndNote XML"][:-90], "cut short"), ('<?xml version="1.0"?><PubmedArticleSet/>', "not EndNote")],
    ids=["short", "other"],
)
def test_unreadable_xml_error_reports_cause(file_writer, text, cause):
    with pytest.raises(InputError, match=cause):
        read_records(file_writer(text))


@pytest.mark.parametrize(
    "extra_fields",
    [
        {"PubMed VI": "12", "PubMed IP": "3", "PubMed PG": "145-9", "PubMed IS": "1234-567X (Print)"},
        {"VL": "12", "IS": "3", "SP": "145", "EP": "149", "SN": "1234567X"},
        {"WoS VL": "12", "WoS IS": "3", "WoS BP": "145", "WoS EP": "149", "WoS SN": "1234-567X"},
        {"Volume": "12", "Issue": "3", "Page start": "145", "Page end": "149", "ISSN": "1234567X"},
    ],
    ids=["PubMed", "RIS", "Web of Science", "table"],
)
def test_format_1_citation_data_migrate_to_dedicated_fields(extra_fields):
    record = {"title": "Owls", "other": [*map(list, extra_fields.items()), ["Cited by", "4"], ["TY", "CHAP"]]}
    format_1.migrate_record(record)
    migrated_fields = {name: CITATION[name] for name in ("volume", "issue", "pages", "issn")}
    assert record == {"title": "Owls", "other": [("Cited by", "4")], "kind": "CHAP", **migrated_fields}


def export_ris_lines(tmp_path, *paths):
    retrieval = merge_record_files(create_blank_retrieval(), [read_records(path) for path in paths]).retrieval
    export_records(output_path := tmp_path / "merged.ris", retrieval, range(len(retrieval.collection.records)))
    return output_path.read_text("utf-8").splitlines()


def test_a_merged_record_is_exported_with_each_value_once(tmp_path):
    (ris_path := tmp_path / "a.ris").write_text(
        RIS.replace("ER  -", "LA  - English\nUR  - http://a.example\nER  -"), "utf-8"
    )
    (csv_path := tmp_path / "b.csv").write_text(
        f"Title,DOI,Keywords,Language,Link\n{TITLE},10.5555/owl_1,Animals,English,http://b.example\n", "utf-8"
    )
    lines = export_ris_lines(tmp_path, ris_path, csv_path)
    assert len(lines) == len(set(lines))
    assert {"LA  - English", "UR  - http://a.example", "UR  - http://b.example", "KW  - Animals"} <= set(lines)
    (reimported_record,) = read_records(tmp_path / "merged.ris").records
    assert "Animals" in reimported_record.keywords and Heading("Animals") in reimported_record.headings


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@incollection{a, title={Owls}, editor={Roe, R and Poe, P}}", ["A2  - Roe, R", "A2  - Poe, P"]),
        ("@article{a, title={Owls}, note={First}, annote={Second}}", ["N1  - First", "N1  - Second"]),
        ("Title,Editors\nCalls of owls,Roe R.; Poe P.\n", ["A2  - Roe R.", "A2  - Poe P."]),
        ("Title,Source title,Source\nCalls of owls,Birds,Birds (2024) 15:1 Article Number: e40. Date\n", ["C7  - e40"]),
    ],
)
def test_editors_article_numbers_and_notes_get_their_tags(file_writer, tmp_path, text, expected):
    assert set(expected) <= set(export_ris_lines(tmp_path, file_writer(text)))
