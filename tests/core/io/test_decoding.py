import pytest

from core.io.file_io import decode_text


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc_jp"])
def test_japanese_is_recognised_after_megabytes_of_ascii(encoding):
    text = "title,abstract\n" * 200_001 + "大学図書館の閲覧サービスについて\n" * 50
    assert decode_text(text.encode(encoding)).text == text
