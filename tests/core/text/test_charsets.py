import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.text.charsets import decode, encode_source, split_lines

TEXT = "name = 'Zoé €'\nprice = 2\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_names_the_encoding(encoding, ending):
    assert decode(("\ufeff" + TEXT.replace("\n", ending)).encode(encoding)) == (TEXT, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
def test_without_a_mark_only_windows_1252_is_a_guess(encoding):
    assert decode(TEXT.encode(encoding)) == (TEXT, encoding == "cp1252")


@pytest.mark.parametrize("declared", ["iso-8859-15", "ascii", "no-such-codec", "hex", "utf-16"])
def test_written_source_means_the_same_to_python(declared):
    data = encode_source(f"# coding: {declared}\n{TEXT}")
    assert ast.parse(data).body[0].value.value == "Zoé €"
    assert decode(data).text.endswith(TEXT)


@given(st.binary())
def test_any_bytes_give_text_with_plain_line_endings(data):
    assert "\r" not in decode(data).text


def test_lines_are_numbered_as_python_numbers_them():
    assert split_lines("a\fb\u2028c\n\nd") == ["a\fb\u2028c\n", "\n", "d"]
