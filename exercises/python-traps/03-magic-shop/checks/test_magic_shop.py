from magic_shop import Item, clear_out, close_up, fetch, pass_the_night

MILK = Item("moon milk", last_day=3)
FIZZ = Item("newt fizz", last_day=4)
WAND = Item("wand", last_day=99)
CAPE = Item("cape", last_day=99)
RABBIT = Item("rabbit", last_day=99, multiplies=True)
DOVE = Item("dove", last_day=99, multiplies=True)


def test_everything_spoiled_is_cleared_out():
    shelf = [WAND, MILK, FIZZ, CAPE]
    assert clear_out(shelf, today=5) == [MILK, FIZZ]
    assert shelf == [WAND, CAPE]


def test_customers_get_what_they_point_at():
    shelf = [WAND, CAPE, RABBIT, DOVE]
    assert fetch(shelf, [0, 2]) == [WAND, RABBIT]
    assert shelf == [CAPE, DOVE]


def test_one_rabbit_becomes_two_overnight():
    shelf = [RABBIT, WAND]
    pass_the_night(shelf, room=10)
    assert shelf == [RABBIT, WAND, RABBIT]


def test_an_item_is_good_on_its_last_day():
    shelf = [FIZZ, MILK]
    assert clear_out(shelf, today=4) == [MILK]
    assert shelf == [FIZZ]


def test_the_basket_is_in_the_order_asked():
    shelf = [WAND, CAPE, RABBIT, DOVE, MILK]
    assert fetch(shelf, [2, 0, 3]) == [RABBIT, WAND, DOVE]
    assert shelf == [CAPE, MILK]


def test_of_two_wands_the_chosen_one_leaves_the_shelf():
    shelf = [WAND, CAPE, WAND]
    assert fetch(shelf, [2]) == [WAND]
    assert shelf == [WAND, CAPE]


def test_two_rabbits_become_four():
    shelf = [RABBIT, RABBIT]
    pass_the_night(shelf, room=10)
    assert shelf == [RABBIT] * 4


def test_the_leftmost_gets_the_last_free_place():
    shelf = [DOVE, RABBIT]
    pass_the_night(shelf, room=3)
    assert shelf == [DOVE, RABBIT, DOVE]


def test_clearing_out_makes_room_for_the_night():
    shelf = [RABBIT, MILK]
    assert close_up(shelf, today=5, room=2) == ["moon milk"]
    assert shelf == [RABBIT, RABBIT]
