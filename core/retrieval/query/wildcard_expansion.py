"""Expand the wildcards that an engine does not support into the matching words of the records."""

import re

from core.retrieval.query.engines import Engine
from core.retrieval.text.expression import WILDCARD_PATTERN, Words, convert_to_regex, split_patterns
from core.retrieval.text.index import SearchIndex
from core.retrieval.text.tokenizer import JAPANESE_CHARACTERS

_JAPANESE_SPACE_PATTERN = re.compile(f"(?<=[{JAPANESE_CHARACTERS}]) | (?=[{JAPANESE_CHARACTERS}])")
_INNER_WILDCARD_PATTERN = re.compile(r"[*?#]+(?=[^*?#])")


def supports_pattern(pattern: str, engine: Engine, in_phrase: bool) -> bool:
    """Return whether `engine` supports the wildcards in `pattern`."""
    wildcards = set(WILDCARD_PATTERN.findall(pattern))
    if not wildcards:
        return True
    if in_phrase and (not engine.supports_phrase_wildcards or (engine.wildcards.get("?") == "$" and "?" in wildcards)):
        return False  # Web of Science takes no $ inside quotation marks
    return (
        wildcards <= set(engine.wildcards)
        and len(WILDCARD_PATTERN.split(pattern)[0]) >= engine.min_stem_length
        and (engine.supports_inner_wildcards or not WILDCARD_PATTERN.search(pattern[:-1]))
    )


def _find_shortest_stem(pattern: str, word: str, engine: Engine) -> str:
    """Return the shortest stem of `word` that `engine` accepts and `pattern` covers, so p?ediatr* keeps its *."""
    if pattern.endswith("*"):
        fullmatch = re.compile(convert_to_regex(pattern)).fullmatch
        for length in range(max(engine.min_stem_length, 1), len(word) + 1):
            if fullmatch(word[:length]):
                return word[:length] + "*"
    return word


def expand_unsupported_wildcards(words: Words, engine: Engine | None, index: SearchIndex) -> list[Words]:
    """Return words that match the same records using only the wildcards of `engine`, or none if it is None."""
    token_patterns = split_patterns(words.text)
    in_phrase = len(token_patterns) > 1
    support_flags = [
        supports_pattern(token_pattern, engine, in_phrase) if engine else not WILDCARD_PATTERN.search(token_pattern)
        for token_pattern in token_patterns
    ]
    if all(support_flags):
        return [words]
    stem_engine = engine if engine and (engine.supports_phrase_wildcards or not in_phrase) else None

    def format_expansion(expansion: tuple[str, ...]) -> str:
        token_specs = zip(token_patterns, expansion, support_flags, strict=True)
        texts = [
            pattern if is_supported else _find_shortest_stem(pattern, word, stem_engine) if stem_engine else word
            for pattern, word, is_supported in token_specs
        ]
        return _JAPANESE_SPACE_PATTERN.sub("", " ".join(texts))

    expansions = index.expand_wildcards(words)
    if engine:
        # A * also matches forms that only the database has, so prefer it if it matches no other local words.
        token_specs = zip(token_patterns, support_flags, strict=True)
        broadened_patterns = [
            pattern if is_supported else _INNER_WILDCARD_PATTERN.sub("*", pattern)
            for pattern, is_supported in token_specs
        ]
        broadened_words = Words(_JAPANESE_SPACE_PATTERN.sub("", " ".join(broadened_patterns)), words.fields)
        if (
            all(supports_pattern(token_pattern, engine, in_phrase) for token_pattern in broadened_patterns)
            and index.expand_wildcards(broadened_words) == expansions
        ):
            return [broadened_words]
    expansions = [*expansions, *_guess_default_forms(token_patterns, bool(expansions))]
    return [Words(text, words.fields) for text in dict.fromkeys(map(format_expansion, sorted(expansions)))]


def _guess_default_forms(token_patterns: tuple[str, ...], has_expansions: bool) -> list[tuple[str, ...]]:
    """Return the singular and plural for a trailing ?. Any other pattern gets one form unless `has_expansions`."""
    *leading_tokens, last_token = (
        WILDCARD_PATTERN.sub(lambda match: "a" if match[0] == "#" else "", token_pattern)
        for token_pattern in token_patterns
    )
    if token_patterns[-1].endswith("?") and not WILDCARD_PATTERN.search("".join(token_patterns).rstrip("?")):
        return [(*leading_tokens, last_token), (*leading_tokens, last_token + "s")]
    return [] if has_expansions else [(*leading_tokens, last_token)]
