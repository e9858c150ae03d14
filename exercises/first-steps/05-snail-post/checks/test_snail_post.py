from post import best_run, pack, postage


def test_no_sack_is_over_the_limit():
    assert pack([60, 70, 20, 50], limit=100) == [[60], [70, 20], [50]]


def test_every_sack_may_be_filled_to_the_limit_and_no_further():
    assert pack([40, 60, 30, 70, 1], limit=100) == [[40, 60], [30, 70], [1]]


def test_a_light_day_needs_one_sack():
    assert pack([10, 20, 30], limit=100) == [[10, 20, 30]]


def test_no_parcels_need_no_sacks():
    assert pack([], limit=100) == []


def test_a_feather_costs_one_coin():
    assert postage(2, express=False) == 1
    assert postage(20, express=False) == 1


def test_a_pot_of_jam_costs_three_coins():
    assert postage(21, express=False) == 3
    assert postage(100, express=False) == 3


def test_anything_heavier_costs_six_coins():
    assert postage(101, express=False) == 6


def test_express_is_double():
    assert postage(2, express=True) == 2
    assert postage(500, express=True) == 12


def test_this_week_is_a_record():
    assert best_run(["on time", "late", "on time", "on time", "on time"]) == 3


def test_an_old_record_stands_until_it_is_beaten():
    assert best_run(["on time", "on time", "late", "on time", "late", "on time"]) == 2


def test_a_snail_who_is_never_on_time_has_no_run():
    assert best_run(["late", "late"]) == 0
    assert best_run([]) == 0
