from juice_stand import ticket, total


def test_an_order_adds_up():
    assert total({"apple": 2, "lemon": 3, "mango": 1}) == 17


def test_each_juice_has_its_own_price():
    assert total({"apple": 1}) == 3
    assert total({"lemon": 1}) == 2
    assert total({"mango": 1}) == 5


def test_an_empty_order_is_free():
    assert total({}) == 0


def test_a_ticket_shows_its_number_and_a_name():
    assert ticket(7, "Moss") == "Ticket 7 for Moss"
    assert ticket(12, "Fern") == "Ticket 12 for Fern"
