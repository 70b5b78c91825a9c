"""Strip the HTML, JATS and MathML that databases leave in titles and abstracts."""

import html
import html.entities
import re
import unicodedata

# Only known tags with well-formed attributes are markup, so that "p<a and n>5" stays as it is.
_ATTRIBUTES_PATTERN = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?"""
_INLINE_TAG_NAMES = (
    "i|b|u|a|em|strong|sub|sup|inf|span|font|small|tt|sc|scp|italic|bold|underline|ext-link|inline-formula"
)
_BLOCK_TAG_NAMES = "p|br|div|h[1-6]|ul|ol|li|sec|title|abstract|abstracttext|list|list-item"
_INLINE_TAG_PATTERN = re.compile(
    rf"</?(?:(?:jats:|ce:)?(?:{_INLINE_TAG_NAMES})|mml:\w+){_ATTRIBUTES_PATTERN}>", re.IGNORECASE
)
_BLOCK_TAG_PATTERN = re.compile(rf"</?(?:jats:[\w-]+|{_BLOCK_TAG_NAMES}){_ATTRIBUTES_PATTERN}>", re.IGNORECASE)
_ENTITY_PATTERN = re.compile(r"&(?:amp;)*(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,30});")
_EXPONENT_PATTERN = re.compile(r"(?<=\d)<(?:jats:)?sup>([-−+]?\d+)</(?:jats:)?sup>", re.IGNORECASE)
_HTML_NOTE = re.compile(r"</?(?:p|div)\b[^<>]*>")
_NOTE_BREAK = re.compile(rf"{_HTML_NOTE.pattern}(?:; (?=<))?|<br ?/?>")  # Zotero's CSV joins notes with "; "
_SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def strip_markup(text: str) -> str:
    """Return `text` on one line without tags or entities: CO<sub>2</sub> is CO2, and 10<sup>3</sup> is 10³."""
    if "&" in text:
        text = _ENTITY_PATTERN.sub(_decode_entity, text)
    if "<" in text:
        text = _EXPONENT_PATTERN.sub(lambda match: match[1].translate(_SUPERSCRIPTS), text)
        text = _BLOCK_TAG_PATTERN.sub(" ", _INLINE_TAG_PATTERN.sub("", text))
    return normalise_whitespace(text)


def split_notes(text: str) -> list[str]:
    """Split `text` into lines, and each line that is an HTML note, as Zotero exports them, into its paragraphs."""
    notes: list[str] = []
    for line in text.split("\n"):
        if _HTML_NOTE.match(line):
            paragraphs = (
                _ENTITY_PATTERN.sub(_decode_entity, html).replace("\xa0", " ") for html in _NOTE_BREAK.split(line)
            )
            notes += filter(None, map(str.strip, paragraphs))
        else:
            notes.append(line)
    return notes


def _decode_entity(entity: re.Match[str]) -> str:
    entity_name = entity[1]
    return (
        html.unescape(f"&{entity_name};")
        if entity_name[0] == "#"
        else html.entities.html5.get(f"{entity_name};", entity[0])
    )


def normalise_whitespace(text: str) -> str:
    """Collapse whitespace in `text` to single spaces, and normalise it to NFC."""
    # Splitting every abstract into words would take a third of an import's time.
    if text.isascii() and not ("\n" in text or "\r" in text or "\t" in text or "  " in text):
        return text.strip()
    return unicodedata.normalize("NFC", " ".join(text.split()))
