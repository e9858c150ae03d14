import pytest
from foundry import CircularPlan, contains, materials, recall

ROVER = {
    "rover": {"wheel": 4, "mast": 1},
    "wheel": {"iron": 2},
    "mast": {"iron": 3, "aerial": 2},
    "aerial": {"copper": 5},
}


def test_the_materials_for_a_rover():
    assert materials(ROVER, "rover") == {"iron": 11, "copper": 10}


def test_the_plans_for_the_crane_are_accepted():
    plans = {
        "crane": {"winch": 1, "turntable": 1},
        "winch": {"motor": 1},
        "turntable": {"motor": 2},
        "motor": {"copper": 4},
    }
    assert list(materials(plans, "crane")) == ["copper"]


def test_bad_copper_recalls_everything_made_with_it():
    assert recall(ROVER, "copper") == ["aerial", "mast", "rover"]


def test_an_order_for_several_parts():
    assert materials(ROVER, "mast", 3) == {"iron": 9, "copper": 30}


def test_equal_amounts_all_count():
    plans = {"sled": {"runner": 1, "iron": 2}, "runner": {"iron": 2}}
    assert materials(plans, "sled") == {"iron": 4}


def test_a_part_counts_each_time_it_is_used():
    plans = {"cart": {"axle": 2, "wheel": 1}, "axle": {"wheel": 2}, "wheel": {"iron": 3}}
    assert materials(plans, "cart") == {"iron": 15}


def test_a_raw_material_is_made_of_itself():
    assert materials(ROVER, "iron", 7) == {"iron": 7}


def test_a_part_made_of_itself_is_refused():
    with pytest.raises(CircularPlan):
        materials({"mould": {"mould": 1}}, "mould")


def test_a_long_circle_is_refused():
    plans = {"hut": {"lathe": 1}, "lathe": {"gear": 2}, "gear": {"jig": 1}, "jig": {"lathe": 1}}
    with pytest.raises(CircularPlan):
        materials(plans, "hut")


def test_a_part_can_be_found_inside_another():
    assert contains(ROVER, "rover", "aerial")


def test_what_is_not_there_is_not_found():
    assert not contains(ROVER, "wheel", "copper")
    assert recall(ROVER, "cheese") == []


def test_a_faulty_part_is_recalled_itself():
    assert recall(ROVER, "wheel") == ["rover", "wheel"]
