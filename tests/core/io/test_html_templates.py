"""User text stays text in the HTML templates."""

from html.parser import HTMLParser

from core.common.messages import Notice
from core.io.export.report import write_report
from core.io.export.table_export import format_clipboard_html
from core.reporting.contents.base import Caption, CodeBlock, CollapsedTable, SectionTitle
from core.reporting.results import FormattedNumber, ResultTable

TEXT = "<img src='a'> &amp; \"{{ 7 * 7 }}\""
TABLE = ResultTable(TEXT, [TEXT, "Value"], [[TEXT + "\x00", FormattedNumber(-1.5, "−1.5")]])


def extract_texts(html):
    parser, texts = HTMLParser(), []
    parser.handle_data = texts.append
    parser.feed(html)
    return [text.strip() for text in texts]


def test_every_report_block_keeps_text_literal(tmp_path):
    blocks = [
        SectionTitle(TEXT),
        Caption(TEXT),
        TEXT,
        Notice("key", TEXT),
        TABLE,
        CollapsedTable(TABLE),
        CodeBlock(TEXT, TEXT, TEXT),
    ]
    write_report(path := tmp_path / "report.html", TEXT, TEXT, blocks)
    # The title and the section title appear twice, and each table and the code block have three texts.
    assert extract_texts(path.read_text("utf-8")).count(TEXT) == 2 + 1 + 2 + 3 + 3 * 3


def test_clipboard_table_has_literal_text_and_parseable_numbers():
    html = format_clipboard_html(TABLE)
    assert list(filter(None, extract_texts(html))) == [TEXT, "Value", TEXT, "-1.5"]
    assert html.count("mso-number-format:'\\@'") == 3 and '<td align="right">-1.5</td>' in html
