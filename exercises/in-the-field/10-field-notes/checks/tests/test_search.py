import pytest
from archive import Archive, ArchiveError, MemoryShelf

NOTES = [
    "Grey heron at the weir",
    "Heron, heron and a grey wagtail",
    "Otter at the weir",
    "Herring gull by the café",
]


@pytest.fixture
def shelf():
    shelf = MemoryShelf()
    for number, text in enumerate(NOTES, 1):
        shelf.write(number, text)
    return shelf


@pytest.fixture
def archive(shelf):
    return Archive(shelf)


@pytest.mark.parametrize(
    ("query", "numbers"),
    [
        ("weir", [1, 3]),
        ("heron", [2, 1]),
        ("heron weir", [1]),
        ("her*", [2, 1, 4]),
        ("heron -weir", [2]),
        ("the -her*", [3]),
        ('"grey heron"', [1]),
        ("CAFE", [4]),
        ("badger", []),
    ],
)
def test_a_query_finds_its_notes(archive, query, numbers):
    assert archive.search(query) == numbers


def test_a_query_must_want_something(archive):
    with pytest.raises(ArchiveError):
        archive.search("-heron")


def test_a_search_reads_only_the_likely_notes(shelf, archive):
    shelf.reads = 0
    archive.search("weir -otter")
    assert shelf.reads <= 1


def test_searching_again_gives_the_same_answer(archive):
    assert archive.search("heron weir") == archive.search("heron weir") == [1]


def test_the_index_follows_an_edit(archive):
    archive.edit(3, "Mink at the weir")
    assert archive.search("otter") == []
    assert archive.search("mink") == [3]


def test_the_index_follows_a_removal(archive):
    archive.remove(1)
    assert archive.search("weir") == [3]


def test_a_prefix_finds_a_word_that_was_added_later(archive):
    assert archive.search("king*") == []
    archive.add("Kingfisher")
    assert archive.search("king*") == [5]


def test_a_prefix_finds_a_word_that_was_edited_in(archive):
    assert archive.search("king*") == []
    archive.edit(3, "Otter and kingfisher at the weir")
    assert archive.search("king*") == [3]


def test_a_prefix_may_come_after_every_word(archive):
    assert archive.search("zander*") == []
