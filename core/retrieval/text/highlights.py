"""Locate the words of search terms in a record's text, for highlighting."""

import re
from collections.abc import Iterable

from core.retrieval.text.expression import Expression, convert_to_regex, iter_words, split_patterns
from core.retrieval.text.tokenizer import LETTER_PATTERN, UNSPACED_CHARACTERS, normalise_for_search

# Accents and half-width voicing marks fold together with the character before them.
_GRAPHEME_PATTERN = re.compile("(?s).[\uff9e\uff9f\u0300-\u036f\u3099\u309a]*")
_UNSPACED_PATTERN = re.compile(f"[{UNSPACED_CHARACTERS}]")


def find_term_spans(text: str, terms: Iterable[Expression]) -> list[tuple[int, int]]:
    """Return the sorted (start, end) spans of `text` that match the words of `terms`."""
    graphemes = [(match.span(), normalise_for_search(match[0])) for match in _GRAPHEME_PATTERN.finditer(text)]
    source_spans = [span for span, folded_grapheme in graphemes for _ in folded_grapheme]
    folded_text = "".join(folded_grapheme for _, folded_grapheme in graphemes)
    spans = []
    for phrase in {split_patterns(words.text) for term in terms for words in iter_words(term)} - {()}:
        regexes = [
            pattern
            if _UNSPACED_PATTERN.match(pattern)
            else f"(?<!{LETTER_PATTERN}){convert_to_regex(pattern)}(?!{LETTER_PATTERN})"
            for pattern in phrase
        ]
        for match in re.finditer("[\\W_]*".join(regexes), folded_text):
            spans.append((source_spans[match.start()][0], source_spans[match.end() - 1][1]))
    return sorted(spans)
