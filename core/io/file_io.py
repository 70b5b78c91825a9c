"""File reading, decoding and atomic writing, with OS errors converted to InputError."""

import codecs
import contextlib
import errno
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

lazy import chardet

from core.common import limits
from core.common.messages import InputError, format_excerpt, tr

ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp932": "Shift-JIS",
    "euc_jis_2004": "EUC-JP",
    "cp1252": "Windows-1252",
}
"""The encodings to offer, by Python's names."""
_CHUNK_BYTES = 2**20
_DETECTION_BYTES = 8 * _CHUNK_BYTES
_NON_ASCII_PATTERN = re.compile(rb"[\x80-\xff]")
_COMPLETE_LINES_PATTERN = re.compile(r"(?s).*[\r\n](?=\S)")
REPLACEMENT_CHARACTER = "\ufffd"
_CANDIDATE_ENCODINGS = (*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be")


def _describe_os_error(error: OSError) -> str:
    causes = {
        errno.ENOENT: tr("the file or its folder does not exist"),
        errno.EACCES: tr("permission is denied, or another program has it open"),
        errno.EROFS: tr("the folder is read-only"),
        errno.ENOSPC: tr("the disk is full"),
        errno.EISDIR: tr("it is a folder"),
    }
    return causes.get(error.errno or 0) or error.strerror or str(error)


def require_size(size: int, limit: int) -> None:
    """Raise InputError if `size` exceeds `limit`, both in bytes."""
    if size > limit:
        raise InputError(tr("The file is too large: the limit is {limit} MB.", limit=limit // 2**20))


@contextlib.contextmanager
def prefix_errors(location: str) -> Iterator[None]:
    """Prefix any InputError raised in the block with `location`, such as a file name or an option."""
    try:
        yield
    except InputError as error:
        error.args = (f"{location}: {error}",)
        raise


@contextlib.contextmanager
def open_for_reading(path: Path, max_bytes: int = limits.MAX_FILE_BYTES) -> Iterator[BinaryIO]:
    """Open `path` for binary reading, raising InputError on an OS error or a size above `max_bytes`."""
    with prefix_errors(path.name):
        try:
            with path.open("rb") as file:
                require_size(os.fstat(file.fileno()).st_size, max_bytes)
                yield file
        except OSError as error:
            raise InputError(tr("It cannot be read: {cause}.", cause=_describe_os_error(error))) from error


def read_bytes(file: BinaryIO) -> bytes:
    """Read the rest of `file`, raising InputError if it exceeds `limits.MAX_FILE_BYTES`."""
    file_bytes = file.read(limits.MAX_FILE_BYTES + 1)
    require_size(len(file_bytes), limits.MAX_FILE_BYTES)
    return file_bytes


@dataclass(frozen=True)
class DecodedText:
    """Decoded text in chunks, and its encoding."""

    chunks: list[str]
    """The text, split at arbitrary offsets. Joining a large file into one string would block the GUI thread."""
    encoding: str
    """Python's name for the encoding that was used."""

    @property
    def text(self) -> str:
        """The chunks joined into one string."""
        return "".join(self.chunks)


def _get_detection_sample(file_bytes: bytes) -> bytes:
    """Return a sample from where `file_bytes` stops being ASCII. Scanning all of a large file would block the GUI."""
    chunk_offsets = range(0, len(file_bytes), _CHUNK_BYTES)
    sample_start = next((start for start in chunk_offsets if not file_bytes[start : start + _CHUNK_BYTES].isascii()), 0)
    if sample_start and (match := _NON_ASCII_PATTERN.search(file_bytes, sample_start)):
        sample_start = match.start() // 2 * 2  # an even offset preserves UTF-16 alignment
    return file_bytes[sample_start : sample_start + _DETECTION_BYTES + 1]


def decode_text(file_bytes: bytes, encoding: str | None = None) -> DecodedText:
    """Decode `file_bytes`, detecting `encoding` if it is None. Invalid bytes become `REPLACEMENT_CHARACTER`."""
    if encoding is None:
        detection = chardet.detect(
            _get_detection_sample(file_bytes),
            include_encodings=_CANDIDATE_ENCODINGS,
            max_bytes=_DETECTION_BYTES,
            compat_names=False,
        )
        encoding = detection["encoding"]
    if encoding is None:
        raise InputError(tr("This is not text in a known encoding, nor a spreadsheet."))
    try:
        "".encode(encoding)  # rejects non-text codecs
        byte_chunks = (file_bytes[start : start + _CHUNK_BYTES] for start in range(0, len(file_bytes), _CHUNK_BYTES))
        return DecodedText(list(codecs.iterdecode(byte_chunks, encoding, "replace")), codecs.lookup(encoding).name)
    except (LookupError, ValueError) as error:
        raise InputError(tr("There is no encoding “{name}”.", name=format_excerpt(encoding))) from error


def align_chunks_to_lines(chunks: Iterable[str]) -> Iterator[str]:
    """Yield the same text, split only before a line that does not start with whitespace."""
    pending_chunks: list[str] = []
    for chunk in chunks:
        if match := _COMPLETE_LINES_PATTERN.match(chunk):
            yield "".join([*pending_chunks, match[0]])
            pending_chunks, chunk = [], chunk[match.end() :]
        pending_chunks.append(chunk)
    yield "".join(pending_chunks)


def describe_encoding(encoding: str) -> str:
    """Return a warning about a detected `encoding`, or "" for ASCII and UTF-8."""
    if encoding in ("", "ascii", "utf-8", "utf-8-sig"):
        return ""
    encoding_name = ENCODINGS.get(encoding, encoding.upper())
    return tr("The text was read as {name}. If letters look wrong, choose another encoding.", name=encoding_name)


@contextlib.contextmanager
def open_atomic_write(path: Path) -> Iterator[BinaryIO]:
    """Open a temporary file that replaces `path` on success, so that no error or crash leaves it partly written."""
    target_path = Path(os.path.realpath(path))
    temporary_path = target_path.with_name(f".{target_path.name[:40]}.{secrets.token_hex(4)}.tmp")
    try:
        if target_path.exists() and not (target_path.is_file() and os.access(target_path, os.W_OK)):
            raise OSError(errno.EISDIR if target_path.is_dir() else errno.EACCES, "")
        with temporary_path.open("xb") as file:
            if target_path.exists():
                with contextlib.suppress(OSError):  # some network drives have no permissions to copy
                    shutil.copymode(target_path, temporary_path)
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary_path.replace(target_path)
    except OSError as error:
        raise InputError(
            tr("{name} was not saved: {cause}.", name=path.name, cause=_describe_os_error(error))
        ) from error
    finally:
        with contextlib.suppress(OSError):
            temporary_path.unlink()
