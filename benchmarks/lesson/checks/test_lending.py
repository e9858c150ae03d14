import pytest
from lending import Ledger, fine


@pytest.fixture
def ledger():
    return Ledger()


def test_a_stranger_has_no_tools(ledger):
    assert ledger.tools_of("ali") == []


def test_loans_add_up(ledger):
    ledger.lend("ali", "drill")
    ledger.lend("ali", "saw")
    assert ledger.tools_of("ali") == ["drill", "saw"]


def test_borrowers_are_in_alphabetical_order(ledger):
    for person in ("Zoe", "ali", "Max"):
        ledger.lend(person, "ladder")
    assert ledger.borrowers() == ["ali", "Max", "Zoe"]


@pytest.mark.parametrize(("days", "owed"), [(7, 0), (8, 0.5), (11, 2)])
def test_each_late_day_costs_the_same(days, owed):
    assert fine(days) == owed
