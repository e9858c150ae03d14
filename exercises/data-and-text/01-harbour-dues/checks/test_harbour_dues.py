from decimal import Decimal

import pytest
from harbour_dues import dues, invoice, read_tariff, shares


def amounts(text):
    return [Decimal(amount) for amount in text.split()]


@pytest.mark.parametrize("rate", ["0.145", "1.1", "0.0000125"])
def test_a_rate_is_read_as_it_is_written(rate):
    assert read_tariff('{"salt": ' + rate + "}") == {"salt": Decimal(rate)}


def test_a_rate_may_be_a_whole_number():
    rate = read_tariff('{"silk": 3}')["silk"]
    assert rate == 3
    assert isinstance(rate, Decimal)


@pytest.mark.parametrize(("rate", "charge"), [("0.125", "0.13"), ("2.665", "2.67")])
def test_half_a_cent_goes_to_the_harbour(rate, charge):
    assert dues({"salt": 1}, {"salt": Decimal(rate)}) == Decimal(charge)


def test_less_than_half_a_cent_is_forgiven():
    assert dues({"salt": 1}, {"salt": Decimal("0.1249")}) == Decimal("0.12")


def test_only_the_whole_charge_is_rounded():
    tariff = {"salt": Decimal("0.002"), "tar": Decimal("0.001")}
    assert dues({"salt": 2, "tar": 4}, tariff) == Decimal("0.01")


def test_an_empty_ship_owes_nothing():
    assert str(dues({}, {})) == "0.00"


def test_three_owners_pay_the_whole_bill():
    assert shares(Decimal("10.00"), 3) == amounts("3.34 3.33 3.33")


def test_nobody_pays_two_cents_more_than_another():
    assert shares(Decimal("1.00"), 6) == amounts("0.17 0.17 0.17 0.17 0.16 0.16")


def test_a_sole_owner_pays_it_all():
    assert shares(Decimal("7.31"), 1) == amounts("7.31")


def test_an_invoice_lists_the_owners_and_the_total():
    tariff = read_tariff('{"salt": 0.25, "silk": 3, "tar": 1}')
    lines = invoice({"salt": 10, "silk": 2}, tariff, ["Brill", "Dab"])
    assert lines == ["Brill: 4.25", "Dab: 4.25", "Total: 8.50"]


def test_an_awkward_invoice_is_right_to_the_cent():
    lines = invoice({"salt": 101}, read_tariff('{"salt": 0.145}'), ["Brill", "Dab"])
    assert lines == ["Brill: 7.33", "Dab: 7.32", "Total: 14.65"]
