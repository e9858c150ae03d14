from laundry import bill, first_in_the_tub, sort_into_piles


def test_the_heron_pays_the_listed_prices():
    assert bill("scarf 2, sock 8") == 14


def test_a_slip_may_be_written_without_spaces_after_its_commas():
    assert bill("scarf 2,sock 8") == 14


def test_an_item_may_have_two_words():
    assert bill("tea towel 3") == 6


def test_an_item_that_is_not_listed_costs_nine():
    assert bill("quilt 2") == 18


def test_each_kind_of_item_has_its_pile():
    assert sort_into_piles("sock 4, tea towel 1") == {"sock": 4, "tea towel": 1}


def test_the_centipede_pays_for_every_sock():
    assert bill("sock 40,scarf 1,sock 2") == 45


def test_a_pile_holds_all_the_items_of_its_kind():
    assert sort_into_piles("sock 2,sock 2,sock 3") == {"sock": 7}


def test_the_heaviest_basket_goes_first():
    assert first_in_the_tub(["Heron:900", "Badger:1200", "Wren:35"]) == "Badger"


def test_a_close_contest_goes_to_the_heavier_basket():
    assert first_in_the_tub(["Mole:410", "Hare:420", "Vole:415"]) == "Hare"


def test_a_lone_basket_goes_first():
    assert first_in_the_tub(["Wren:35"]) == "Wren"
