import csv
import io

import pytest
from manifest import Crate, read_manifest, write_manifest

HEADINGS = b"mark,contents,kilos\r\n"


def at_the_warehouse(data):
    """The rows that a standard CSV reader finds."""
    return list(csv.reader(io.StringIO(data.decode(), newline="")))


def test_a_plain_manifest_is_read():
    crates = read_manifest(HEADINGS + 'A1,crème,40\r\nA2,"figs, dried",7\r\n'.encode())
    assert crates == [Crate("A1", "crème", 40), Crate("A2", "figs, dried", 7)]


@pytest.mark.parametrize(
    "headings", [HEADINGS, b'"mark","contents","kilos"\r\n'], ids=["bare", "quoted"]
)
def test_a_manifest_from_the_pursers_spreadsheet_is_read(headings):
    data = b"\xef\xbb\xbf" + headings + b"A1,tea,40\r\n"
    assert read_manifest(data) == [Crate("A1", "tea", 40)]


@pytest.mark.parametrize("contents", ["cat\nnip", "rope\r\n\r\ntar"])
def test_contents_may_run_to_several_lines(contents):
    data = HEADINGS + f'A1,"{contents}",3\r\n'.encode()
    assert read_manifest(data) == [Crate("A1", contents, 3)]


def test_text_pasted_from_a_word_processor_stays_in_its_row():
    data = HEADINGS + "A1,rope\u2028tar,3\r\n".encode()
    assert read_manifest(data) == [Crate("A1", "rope\u2028tar", 3)]


@pytest.mark.parametrize("contents", ['12" shells, live', '"best" butter'])
def test_the_warehouse_reads_what_was_declared(contents):
    rows = at_the_warehouse(write_manifest([Crate("A1", contents, 9)]))
    assert rows == [["mark", "contents", "kilos"], ["A1", contents, "9"]]


def test_a_copy_may_hold_every_awkward_character_at_once():
    contents = 'nails, 2"\r\nscrews'
    rows = at_the_warehouse(write_manifest([Crate("A1", contents, 9)]))
    assert rows[1:] == [["A1", contents, "9"]]


def test_any_column_of_a_copy_may_hold_punctuation():
    crates = [Crate("A,1", "cat\nnip", 3), Crate("A\r2", " crème\\ ", 4)]
    rows = at_the_warehouse(write_manifest(crates))
    assert rows[1:] == [["A,1", "cat\nnip", "3"], ["A\r2", " crème\\ ", "4"]]


def test_an_invisible_character_in_the_contents_is_kept():
    data = HEADINGS + "A1,cat\ufeffnip,3\r\n".encode()
    assert read_manifest(data) == [Crate("A1", "cat\ufeffnip", 3)]


@pytest.mark.parametrize("end", [b"\n", b"\r"], ids=["LF", "CR"])
def test_rows_may_end_in_other_ways(end):
    assert read_manifest(b"mark,contents,kilos" + end + b"A1,tea,40") == [Crate("A1", "tea", 40)]


def test_columns_may_come_in_any_order():
    assert read_manifest(b"kilos,mark,contents\n5,B7,ink\n") == [Crate("B7", "ink", 5)]


def test_a_manifest_that_is_not_utf8_is_refused():
    with pytest.raises(ValueError):
        read_manifest(HEADINGS + "A1,crème,40\r\n".encode("cp1252"))


def test_an_empty_hold_survives_the_round_trip():
    assert read_manifest(write_manifest([])) == []
