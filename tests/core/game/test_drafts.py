from hypothesis import given
from hypothesis import strategies as st

from grader.core.game.drafts import Plan, receive, undo
from tests.support.drafts import carried_out

VERSIONS = st.sampled_from(
    [{"a.py": "1"}, {"a.py": "2"}, {"b.txt": "1"}, {"a.py": "1", "b.txt": ""}]
)
PILES = st.lists(VERSIONS, max_size=4)


@given(VERSIONS, PILES)
def test_undoing_again_and_again_visits_every_version(work, pile):
    versions, visited = [work, *pile], []
    for _ in versions:
        visited.append(work)
        work, pile = carried_out(undo(work, pile), work, pile)
    assert all(each in visited and each in [work, *pile] for each in versions)


@given(VERSIONS | st.just({}), PILES, VERSIONS)
def test_an_import_loses_nothing_and_twice_changes_nothing(work, pile, incoming):
    plan, is_in_place = receive(work, pile, incoming)
    draft, new_pile = carried_out(plan, work, pile)
    assert draft == (work or incoming) and new_pile[: len(pile)] == pile
    assert is_in_place == (draft == incoming) and incoming in [draft, *new_pile]
    assert carried_out(receive(draft, new_pile, incoming)[0], draft, new_pile) == (draft, new_pile)


def test_code_that_differs_only_in_its_line_endings_is_the_same_version():
    assert receive({"a.py": "x\n"}, [], {"a.py": "x\r\n"}) == (Plan(), True)
    assert receive({"a.py": b"y\n"}, [{"a.py": b"x\r\n"}], {"a.py": b"x\n"}) == (Plan(), False)
    assert receive({"a.csv": "x\n"}, [], {"a.csv": "x\r\n"})[1] is False
