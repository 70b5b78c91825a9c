"""Parser for BibTeX, which converts LaTeX to plain text."""

import logging
import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

lazy from bibtexparser import model
lazy from bibtexparser.entrypoint import parse_string
lazy from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec, get_default_latex_context_db

from core.common.messages import format_excerpt, tr
from core.common.progress import ProgressCallback
from core.io.records.citation import FieldTexts, RecordEntries, build_tag_lists, make_record, pop_fields
from core.retrieval.records import Record

_FIELDS = build_tag_lists(
    title="title", abstract="abstract", keywords="keywords keyword author_keywords keywords-plus", authors="author",
    year="year date", journal="journal journaltitle booktitle", doi="doi", volume="volume", issue="issue number",
    pages="pages", issn="issn eissn isbn", pmid="pmid",
)  # fmt: skip
_RIS_TAGS = {
    "url": "UR", "note": "N1", "annote": "N1", "language": "LA", "publisher": "PB", "address": "CY", "editor": "A2",
    "articleno": "C7", "article-number": "C7", "art_number": "C7",
}  # fmt: skip
_VERBATIM_FIELDS = ("doi", "url", "file")
_ENTRY_PATTERN = re.compile(r"(?m)^[ \t\ufeff]*@[A-Za-z]+[ \t]*[{(][^,\n]*,?\s*[\w-]+\s*=")
_AUTHOR_SEPARATOR_PATTERN = re.compile(r"\s+and\s+(?![^{]*\})")  # not within {Food and Drug Administration}
# Databases write 5% and $10 bare, which LaTeX would take for a comment and for mathematics. So only commands
# and short formulas are handed to it.
_BRACE_GROUP_PATTERN = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_LATEX_PATTERN = re.compile(
    rf"""\$(?=[^$]*[\\_^])[^$\s](?:[^$]{{0,80}}[^$\s])?\$(?!\d)
       | \\[`'^"~=.]\ ?(?:{_BRACE_GROUP_PATTERN}|\\?\w)
       | \\[cvuHkrdb]\ \w
       | \\[A-Za-z]+(?:(?:{_BRACE_GROUP_PATTERN})+|\ )?
       | \\.""",
    re.VERBOSE,
)
_UNESCAPED_SPECIAL_PATTERN = re.compile(r"(?<!\\)([%&#])")
_SCRIPT_MARKER_PATTERN = re.compile(r"(?<!\\)[_^]")


def is_bibtex(text: str) -> bool:
    """Return whether a BibTeX entry starts in the first 100,000 characters of `text`."""
    return bool(_ENTRY_PATTERN.search(text[:100_000].replace("\r", "\n")))


def parse_bibtex(text: str, progress: ProgressCallback) -> RecordEntries:
    """Yield (line number, record, error message) for each entry in `text`."""
    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # its warnings become the records' problems
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    blocks = parse_string(text, parse_stack=[]).blocks
    macros = {block.key.lower(): _unwrap_value(block.value, {}) for block in blocks if isinstance(block, model.String)}
    for block_index, block in enumerate(blocks):
        progress(block_index / len(blocks))
        line_number = (block.start_line or 0) + 1
        # Databases repeat keys and fields, which matters only to LaTeX.
        entry = block.ignore_error_block if isinstance(block, model.ParsingFailedBlock) else block
        if isinstance(entry, model.Entry):
            invalid_key = next((field.key for field in entry.fields if len(field.key.split()) > 1), "")
            error = tr("“{text}” is not the name of a field.", text=format_excerpt(invalid_key)) if invalid_key else ""
            yield line_number, _parse_entry(entry, macros), error
        elif entry is None:
            raw_text = block.raw or ""
            title = re.search(r"""(?im)\btitle\s*=\s*[{"](.*?)[}"]?,?\s*$""", raw_text)
            record = make_record({"title": [_decode_latex(title[1])]} if title else {}, {"N1": [raw_text]})
            yield line_number, record, tr("Its braces or quotation marks do not match, so only its title was read.")


def _unwrap_value(value: str, macros: dict[str, str]) -> str:
    value = value.strip()
    return value[1:-1] if value[:1] + value[-1:] in ("{}", '""') else macros.get(value.lower(), value)


def _parse_entry(entry: Any, macros: dict[str, str]) -> Record:
    texts: FieldTexts = {}
    for field in entry.fields:
        field_name, value = field.key.lower(), " ".join(_unwrap_value(str(field.value), macros).split())
        if field_name in _VERBATIM_FIELDS:
            field_texts = [re.sub(r"[\\{}]", "", value)]
        elif field_name in ("author", "editor"):
            field_texts = [
                _decode_latex(author) for author in _AUTHOR_SEPARATOR_PATTERN.split(value) if author != "others"
            ]
        else:
            value = _decode_latex(value)
            field_texts = value.split(",") if field_name in _FIELDS["keywords"] and ";" not in value else [value]
        if any(field_texts):
            texts.setdefault(field_name, []).extend(field_texts)
    fields = pop_fields(texts, _FIELDS) | {"kind": [entry.entry_type]}
    extra_columns: FieldTexts = {}
    for field_name, field_texts in texts.items():
        extra_columns.setdefault(_RIS_TAGS.get(field_name, field_name), []).extend(field_texts)
    return make_record(fields, extra_columns)


def _decode_latex(text: str) -> str:
    if "\\" in text or "$" in text:
        text = _LATEX_PATTERN.sub(lambda match: _convert_latex_command(match[0]), text)
    text = text.replace("{", "").replace("}", "").replace("``", "“").replace("''", "”")
    return re.sub(r"(?<=[^\W\d])~|(?<=\.)~", " ", text).replace("---", "—").replace("--", "–")


@lru_cache(10_000)
def _convert_latex_command(latex: str) -> str:
    if latex.startswith("$"):
        latex = _SCRIPT_MARKER_PATTERN.sub("", latex)  # CO$_2$ is CO2
    return _get_latex_converter()(_UNESCAPED_SPECIAL_PATTERN.sub(r"\\\1", latex))


@cache
def _get_latex_converter() -> Callable[[str], str]:
    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)
    context = get_default_latex_context_db()
    symbols = {"textless": "<", "textgreater": ">"}
    context.add_context_category(
        "signs", prepend=True, macros=[MacroTextSpec(*macro_definition) for macro_definition in symbols.items()]
    )
    convert_latex: Callable[[str], str] = LatexNodes2Text(context).latex_to_text
    return convert_latex
