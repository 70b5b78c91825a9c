"""Read records from a table: a database's CSV, a reference manager's table, or a screening tool's export."""

import re
from collections.abc import Mapping

from core.common import limits
from core.common.messages import tr
from core.common.progress import ProgressCallback
from core.common.synonyms import normalise_key, parse_boolean
from core.io.records import citation
from core.io.records.citation import MULTI_SOURCE_FIELDS, FieldTexts, RecordEntries, build_tag_lists, make_record
from core.io.tables import headers
from core.io.tables.data_table import DataTable

_EXTRA_HEADERS = build_tag_lists(
    title="titleprimary title,primary itemtitle 論文タイトル",
    abstract="notesabstract",
    authors="authors,primary firstauthors author(s) creator",
    year="pubyear publishedyear 出版日付",
    journal="periodicalfull journalname secondarytitle parenttitle 収録刊行物",
    headings="subjectheadings meshterms meshheadings mesh mh シソーラス用語",
    emtree="emtreemedicalindexterms emtreedrugindexterms",
    major_emtree="emtreemedicalindexterms(majorfocus) emtreedrugindexterms(majorfocus)",
    kind="referencetype typeofreference itemtype documenttype publicationtype ty pt",
    volume="volume vol vl 巻",
    issue="issue is 号",
    pages="pages startpage pagestart firstpage bp sp ページ 開始ページ",
    last_page="endpage pageend lastpage otherpages ep 終了ページ",
    issn="issn eissn isbn issn/isbn isbn/issn sn",
    pmid="pmid pubmedid medlinepmid pm",
)
_LIST_FIELDS = ("keywords", "headings", "issn")
_PROGRESS_INTERVAL = 500
_TEXT_HEADERS = frozenset(f"{headers.RECORD_FIELDS['title']} {headers.RECORD_FIELDS['abstract']}".split())
_HEADER_SEPARATOR = re.compile('[",;\t\ufeff\ufffd]')
_QUOTED_CELL = re.compile(r'(?<![^,;\t|，\r\n\ufeff]) *+"(?:[^"]++|"")*+" *(?![^,;\t|，\r\n])')
_ARTICLE_NUMBER_PATTERN = re.compile(
    r"Article Number: (\S+?)\.?(?:\s|$)"
)  # Embase has it only within the column Source

ColumnRoles = dict[str, list[str]]
"""The columns of each field."""
_MAX_LABEL_LENGTH = 30  # characters; codes, dates and names of labels are shorter than sentences


def is_list_of_titles(text: str) -> bool:
    """Return whether `text` is a single title column, in which spaces and commas are not delimiters."""
    first_line = text[:100].lstrip("\ufeff").splitlines()[:1]
    return any(normalise_key(line.strip('"')) in headers.RECORD_FIELDS["title"].split() for line in first_line)


def has_text_header(text: str) -> bool:
    """Return whether the first line of `text` is a header row with a title or an abstract column."""
    first_line = re.split("[\r\n]", text, maxsplit=1)[0]
    is_bibtex_entry = "@" in first_line and "=" in first_line  # such as: @article{key, title="..."
    return not is_bibtex_entry and not _TEXT_HEADERS.isdisjoint(map(normalise_key, _HEADER_SEPARATOR.split(first_line)))


def mask_table_cells(text: str) -> str:
    """Blank the parts of `text` that are table cells, so that a citation in a cell matches no format's signature.

    With a recognised header row, all of `text` is masked. Otherwise each quoted cell is, preserving its length.
    """
    return "" if has_text_header(text) else _QUOTED_CELL.sub(lambda cell: "_" * len(cell[0]), text)


def detect_column_roles(table: DataTable, overrides: Mapping[str, str] | None = None) -> ColumnRoles:
    """Map each record field to its columns. `overrides` sets a field's column explicitly, with "" for none."""
    roles: ColumnRoles = {
        field: [table.find_column(column_name)] if column_name else []
        for field, column_name in (overrides or {}).items()
    }
    assigned_columns = {column_name for column_names in roles.values() for column_name in column_names}
    columns_by_key: dict[str, list[str]] = {}
    for column_name, header in table.headers.items():
        columns_by_key.setdefault(normalise_key(header), []).append(column_name)
    for field in dict.fromkeys(["headings", *headers.RECORD_FIELDS, *_EXTRA_HEADERS]):
        if field not in roles:
            known_headers = headers.RECORD_FIELDS.get(field, "").split() + _EXTRA_HEADERS.get(field, [])
            column_names = [
                column_name
                for header_key in dict.fromkeys(map(normalise_key, known_headers))
                for column_name in columns_by_key.get(header_key, ())
            ]
            column_names = [
                column_name
                for column_name in column_names
                if column_name not in assigned_columns and _is_valid_for_field(table, column_name, field)
            ]
            column_names.sort(
                key=lambda column_name: len(table.columns[column_name].values) == 1
            )  # an empty column is the last choice
            roles[field] = column_names if field in MULTI_SOURCE_FIELDS else column_names[:1]
            assigned_columns.update(roles[field])
    if not roles["abstract"] and "abstract" not in (overrides or {}):
        roles["abstract"] = [
            column_name
            for column_name in find_prose_columns(table, roles)
            if re.search("abstract|抄録", normalise_key(column_name))
        ][:1]
    if roles["volume"] and not roles["issue"]:
        roles["issue"] = columns_by_key.get("number", [])[:1]  # as EndNote and ASReview call it
    return {field: column_names for field, column_names in roles.items() if column_names}


def _is_valid_for_field(table: DataTable, column_name: str, field: str) -> bool:
    """Return whether the column suits `field`. A yes/no column may have a field's name, such as "MeSH"."""
    values = table.columns[column_name].values[1:]
    if field in headers.RECORD_FIELDS or not values:
        return True
    if field == "kind":
        return table.compute_match_fraction(column_name, lambda text: bool(citation.get_ris_type(text))) > 0.5
    return not all(parse_boolean(text) is not None and text != "1" for text in values[:20])


def find_prose_columns(table: DataTable, roles: ColumnRoles) -> list[str]:
    """Return the columns with no role that mostly contain sentences."""
    assigned_columns = {column_name for column_names in roles.values() for column_name in column_names}
    return [
        column_name
        for column_name in table.columns
        if column_name not in assigned_columns and table.compute_match_fraction(column_name, _is_prose) > 0.5
    ]


def _is_prose(text: str) -> bool:
    return len(text) > _MAX_LABEL_LENGTH and not text.startswith(("http", "RAYYAN"))


def contains_records(table: DataTable, roles: ColumnRoles) -> bool:
    """Return whether a title or abstract column has text, unlike a category table's classifier named "title"."""
    return any(
        table.compute_match_fraction(column_name, lambda text: len(text) > 1 and parse_boolean(text) is None) > 0.5
        for column_name in roles.get("title", []) + roles.get("abstract", [])
    )


def parse_record_table(table: DataTable, roles: ColumnRoles, progress: ProgressCallback) -> RecordEntries:
    """Yield (line number, record, error message) for each row of `table`."""
    limits.check_limit(len(table.lines), limits.MAX_RECORDS, tr("records"))
    field_by_column = {column_name: field for field, column_names in roles.items() for column_name in column_names}
    column_data = [
        (column_name, field_by_column.get(column_name), column.values, column.codes.tolist())
        for column_name, column in table.columns.items()
    ]
    last_column = list(table.columns)[-1]
    overflow_mask = None if table.headers[last_column] else table.columns[last_column].filled_mask
    for row_index, line_number in enumerate(table.lines.tolist()):
        if row_index % _PROGRESS_INTERVAL == 0:
            progress(row_index / len(table.lines))
        fields: FieldTexts = {}
        extra_columns: FieldTexts = {}
        for column_name, field, values, codes in column_data:
            if not (text := values[codes[row_index]]):
                continue
            if field is None:
                extra_columns[column_name] = text.splitlines()
            elif field == "authors":
                fields[field] = citation.split_authors(text)
            elif field in _LIST_FIELDS:
                fields.setdefault(field, []).extend(citation.split_list(text))
            else:
                fields.setdefault(field, []).append(text)
        if "Source" in extra_columns and (number_match := _ARTICLE_NUMBER_PATTERN.search(extra_columns["Source"][0])):
            extra_columns.setdefault("C7", [number_match[1]])
        has_extra_cells = overflow_mask is not None and overflow_mask[row_index]
        yield (
            line_number,
            make_record(fields, extra_columns),
            tr("It has more cells than there are headers.") if has_extra_cells else "",
        )
