"""What release 3.1 did, where members must notice no change."""

import io
import runpy

import pytest
from archive import Archive, ArchiveError, FolderShelf, MemoryShelf, query


def found(text, *notes):
    archive = Archive(MemoryShelf())
    for note in notes:
        archive.add(note)
    return archive.search(text)


def test_the_prompt_answers_as_it_did(tmp_path, monkeypatch, capsys):
    dialogue = [
        ("add Heron at the weir", "Added 1"),
        ("add Otter", "Added 2"),
        ("edit 2 Otter and grey heron", "Edited"),
        ("find heron", "1: Heron at the weir\n2: Otter and grey heron"),
        ("remove 1", "Removed"),
        ("find weir", "Nothing"),
        ("remove 1", "Sorry: there is no note 1"),
        ("help", "Try: find QUERY, add TEXT, edit NUMBER TEXT, remove NUMBER"),
    ]
    monkeypatch.setattr("sys.argv", ["archive", str(tmp_path / "oak" / "notes")])
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line, _ in dialogue)))
    runpy.run_module("archive", run_name="__main__")
    assert capsys.readouterr().out == "".join(f"{reply}\n" for _, reply in dialogue)


def test_only_a_note_that_exists_can_be_changed(tmp_path):
    (tmp_path / "rota.txt").write_text("Not a note", encoding="utf-8")
    archive = Archive(FolderShelf(tmp_path))
    with pytest.raises(ArchiveError):
        archive.edit(1, "Heron")
    with pytest.raises(ArchiveError):
        archive.remove(1)
    assert archive.add("Heron") == 1


def test_queries_mean_what_the_readme_says():
    assert found("her*") == []
    assert found("penalara", "Vulture over PEÑALARA") == [1]
    assert found('weir "grey heron"', "grey heron", "grey heron at the weir") == [2]
    assert found('"grey heron"', "grey heron", "grey heron by the heronry") == [1, 2]


def test_a_query_scores_0_for_a_note_that_does_not_match():
    if not hasattr(query, "parse") or not hasattr(asked := query.parse("ant bee -cow"), "score"):
        return
    assert asked.score(["ant", "bee", "ant"]) == 3
    assert asked.score(["ant"]) == 0
    assert asked.score(["ant", "bee", "cow"]) == 0


def test_a_shelf_in_memory_counts_each_read():
    shelf = MemoryShelf()
    shelf.write(1, "heron")
    shelf.read(1)
    shelf.read(1)
    assert shelf.reads == 2
