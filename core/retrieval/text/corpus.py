"""The text of all records as one byte string, with tokens indexed by their first five bytes.

Assigning token ids would need a dictionary lookup per token, which is several times slower than opening the file.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from core.common.numbers import BoolArray, IntArray
from core.retrieval.records import Record
from core.retrieval.text.expression import FIELDS, WILDCARD_PATTERN, SearchField, convert_to_regex
from core.retrieval.text.tokenizer import LETTER_PATTERN, TOKEN_PATTERN, UNSPACED_CHARACTERS, normalise_for_search

_BATCH_SIZE = 500  # records; small enough not to block the GUI thread
_WINDOW_BYTES = 4  # bytes compared at once
_PREFIX_BYTES, _POSITION_BITS = 5, 24  # a 64-bit key: a token's prefix, then its position in the shard
_SHARD_SIZE = 2**20  # words whose keys are sorted together
_SPACE = ord(" ")
_BYTE_FOLDING_TABLE = bytes(
    code if code > 127 else ord(chr(code).lower()) if chr(code).isalnum() else _SPACE for code in range(256)
)
_NON_ASCII_PATTERN = re.compile(r"[^\x00-\x7f]+")
_UNSPACED_PATTERN = re.compile(f"[{UNSPACED_CHARACTERS}]")


def iter_passages(record: Record) -> Iterator[tuple[SearchField, str]]:
    """Yield (field, text) for each passage of `record`. Phrases and proximity never span two passages."""
    yield "title", record.title
    yield "abstract", record.abstract
    for keyword in record.keywords:
        yield "keywords", keyword
    for heading in record.headings:
        yield "headings", heading.name


@cache
def _insert_separators(character: str) -> str:
    if _UNSPACED_PATTERN.match(character):
        return f" {character} "
    return character if re.match(LETTER_PATTERN, character) else " "


def _encode_text(text: str) -> bytes:
    """Normalise non-ASCII text and encode as UTF-8. ASCII is folded and split at punctuation later."""
    if not text.isascii():
        text = _NON_ASCII_PATTERN.sub(
            lambda match: "".join(map(_insert_separators, normalise_for_search(match[0]))), text
        )
    return text.encode()


def _build_uint32_view(text: bytes | bytearray) -> np.ndarray:
    """Return a view of the four bytes at each offset of `text` as one little-endian integer."""
    return np.ndarray(len(text) - _WINDOW_BYTES + 1, "<u4", text, strides=(1,))


def _match_prefix(windows: np.ndarray, prefix: bytes) -> BoolArray:
    masked_windows = windows if len(prefix) == _WINDOW_BYTES else windows & np.uint32(256 ** len(prefix) - 1)
    match_mask: BoolArray = masked_windows == np.uint32(int.from_bytes(prefix, "little"))
    return match_mask


def _build_sort_keys(chunk: bytes, token_offsets: IntArray, first_position: int) -> NDArray[np.uint64]:
    """Build keys that sort alphabetically, so that tokens with a common prefix form one range."""
    keys: NDArray[np.uint64] = np.ndarray(len(chunk) - 7, ">u8", chunk, strides=(1,))[token_offsets].astype(np.uint64)
    keys &= np.uint64(2**64 - 2**_POSITION_BITS)
    keys |= np.arange(first_position, first_position + len(token_offsets), dtype=np.uint64) & np.uint64(_SHARD_SIZE - 1)
    return keys


class Corpus:
    """A positional token index. A position is a token's index in the concatenated text."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._text = bytearray()
        start_offsets, keys, passage_ends, fields, record_indices = (
            [np.empty(0, np.uint32)],
            [np.empty(0, np.uint64)],
            [],
            [],
            [],
        )
        token_count = 0
        for batch_start in range(0, len(records), _BATCH_SIZE):
            encoded_passages = []
            for record_index in range(batch_start, min(batch_start + _BATCH_SIZE, len(records))):
                for field, text in iter_passages(records[record_index]):
                    encoded_passages.append(_encode_text(text))
                    fields.append(FIELDS.index(field))
                    record_indices.append(record_index)
            chunk = b" ".join([b"", *encoded_passages, b" " * 8]).translate(_BYTE_FOLDING_TABLE)
            is_space = np.frombuffer(chunk, np.uint8) == _SPACE
            token_offsets = np.flatnonzero(is_space[:-1] > is_space[1:]) + 1
            keys.append(_build_sort_keys(chunk, token_offsets, token_count))
            start_offsets.append((token_offsets + len(self._text)).astype(np.uint32))
            passage_ends += (
                token_count
                + np.searchsorted(token_offsets, list(accumulate(len(passage) + 1 for passage in encoded_passages)))
            ).tolist()
            token_count += len(token_offsets)
            self._text += chunk
        self._windows = _build_uint32_view(self._text or bytes(_WINDOW_BYTES))
        self._token_offsets = np.concatenate(start_offsets)
        self._shards = np.split(np.concatenate(keys), range(_SHARD_SIZE, token_count, _SHARD_SIZE))
        for shard in self._shards:
            shard.sort()
        self.passage_ends = np.array(passage_ends, np.intp)
        self.passage_fields, self.passage_records = np.array(fields, np.intp), np.array(record_indices, np.intp)

    def get_passage_indices(self, positions: IntArray) -> IntArray:
        """Return the index of the passage that contains each of `positions`."""
        return np.searchsorted(self.passage_ends, positions, "right")

    def get_tokens(self, positions: IntArray) -> list[str]:
        """Return the token at each of `positions`."""
        text = self._text
        return [text[start : text.index(_SPACE, start)].decode() for start in self._token_offsets[positions].tolist()]

    def find_positions(self, pattern: str) -> IntArray:
        """Return the ascending positions of the tokens that match the wildcard `pattern`."""
        prefix = _get_literal_prefix(pattern)[:_PREFIX_BYTES]
        if not prefix:
            literal_regex = re.compile(re.escape(max(WILDCARD_PATTERN.split(pattern), key=len).encode()))
            offsets = np.array([match.start() for match in literal_regex.finditer(self._text)], np.uint32)
            positions = np.unique(np.searchsorted(self._token_offsets, offsets, "right") - 1)
        else:
            positions = self._find_by_prefix(prefix)
        return positions[self.match_positions(pattern, positions, len(prefix))]

    def _find_by_prefix(self, prefix: bytes) -> IntArray:
        bounds = np.array([int.from_bytes(prefix.ljust(8, padding)) for padding in (b"\x00", b"\xff")], np.uint64)
        shard_positions = [
            (shard[slice(*shard.searchsorted(bounds))] & np.uint64(_SHARD_SIZE - 1)).astype(np.intp)
            + shard_index * _SHARD_SIZE
            for shard_index, shard in enumerate(self._shards)
        ]
        return np.sort(np.concatenate(shard_positions))

    def match_positions(self, pattern: str, positions: IntArray, verified_byte_count: int = 0) -> BoolArray:
        """Return a mask of the `positions` that match `pattern`, skipping the first `verified_byte_count` bytes."""
        candidate_indices, start_offsets, prefix = (
            np.arange(len(positions)),
            self._token_offsets[positions].astype(np.intp),
            _get_literal_prefix(pattern),
        )
        for offset in range(verified_byte_count, len(prefix), _WINDOW_BYTES):
            candidate_indices = candidate_indices[
                _match_prefix(
                    self._windows[start_offsets[candidate_indices] + offset], prefix[offset : offset + _WINDOW_BYTES]
                )
            ]
        if WILDCARD_PATTERN.search(pattern.removesuffix("*")):
            fullmatch = cache(re.compile(convert_to_regex(pattern)).fullmatch)
            candidate_indices = candidate_indices[
                np.array([bool(fullmatch(word)) for word in self.get_tokens(positions[candidate_indices])], bool)
            ]
        match_mask = np.zeros(len(positions), bool)
        match_mask[candidate_indices] = True
        return match_mask


def _get_literal_prefix(pattern: str) -> bytes:
    """The bytes before the first wildcard, or the whole word and the space after it."""
    return (pattern + " " if TOKEN_PATTERN.fullmatch(pattern) else WILDCARD_PATTERN.split(pattern)[0]).encode()
