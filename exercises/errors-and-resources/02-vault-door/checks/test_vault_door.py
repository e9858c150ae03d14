import pytest
from vault_door import Book, Visit, unlocked, weights, withdraw


class Dragon(BaseException):
    """Like KeyboardInterrupt, no ordinary error."""


@pytest.mark.parametrize("trouble", [ValueError, Dragon])
def test_the_vault_is_locked_after_trouble(vault, trouble):
    with pytest.raises(trouble), unlocked(vault):
        raise trouble
    assert vault.door == ["unlocked", "locked"]


def test_asking_for_a_bar_that_is_not_there_is_an_error(vault):
    with pytest.raises(KeyError):
        withdraw(vault, Book(), "Orla", "mithril")


def test_bars_are_weighed_in_order(vault):
    assert list(weights(vault, ["silver", "gold"])) == [7, 12]
    assert vault.door == ["unlocked", "locked"]


def test_the_door_does_not_wait_for_a_slow_reader(vault):
    reading = iter(weights(vault, ["silver", "gold"]))
    assert next(reading) == 7
    assert vault.door == ["unlocked", "locked"]


def test_a_visit_that_goes_wrong_is_recorded_and_reported():
    book = Book()
    with pytest.raises(ValueError), Visit(book, "Orla"):
        raise ValueError("a false beard")
    assert book.lines == ["Orla arrives", "Orla flees"]


def test_an_ordinary_withdrawal(vault):
    book = Book()
    assert withdraw(vault, book, "Orla", "gold") == 12
    assert book.lines == ["Orla arrives", "Orla leaves"]
    assert vault.door == ["unlocked", "locked"]


def test_the_block_is_given_the_open_vault(vault):
    with unlocked(vault) as inside:
        assert inside.weigh("gold") == 12


def test_a_door_that_would_not_open_is_left_alone(vault):
    vault.jammed = True
    with pytest.raises(OSError), unlocked(vault):
        pass
    assert vault.door == []


def test_a_ticket_is_the_line_of_the_arrival():
    book = Book()
    with Visit(book, "Orla") as first, Visit(book, "Brom") as second:
        assert (first, second) == (1, 2)
