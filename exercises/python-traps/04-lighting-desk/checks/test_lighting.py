from lighting import Desk, choose

RIG = [
    {"name": "moon", "colour": "blue", "side": "left"},
    {"name": "hearth", "colour": "red", "side": "left"},
    {"name": "ghost", "colour": "blue", "side": "right"},
]


def test_each_button_works_its_own_lamp():
    desk = Desk(["moon", "hearth", "ghost"])
    panel = desk.buttons()
    panel["moon"]()
    assert desk.levels == {"moon": 100, "hearth": 0, "ghost": 0}
    panel["hearth"]()
    assert desk.levels == {"moon": 100, "hearth": 100, "ghost": 0}


def test_a_cue_obeys_the_master_fader_every_time():
    desk = Desk(["moon", "ghost"])
    desk.levels.update(moon=80, ghost=35)
    cue = desk.record()
    desk.master = 50
    cue()
    assert desk.levels == {"moon": 40, "ghost": 17}
    desk.master = 100
    cue()
    assert desk.levels == {"moon": 80, "ghost": 35}


def test_a_chosen_lamp_has_every_feature_asked_for():
    assert choose(RIG, colour="blue", side="left") == ["moon"]
    assert choose(RIG, side="left", colour="blue") == ["moon"]


def test_there_may_be_no_such_lamp():
    assert choose(RIG, colour="red", side="right") == []


def test_one_feature_may_match_several_lamps():
    assert choose(RIG, colour="blue") == ["moon", "ghost"]


def test_asking_for_nothing_chooses_the_whole_rig():
    assert choose(RIG) == ["moon", "hearth", "ghost"]


def test_a_button_does_nothing_until_pressed():
    desk = Desk(["moon"])
    desk.buttons()
    assert desk.levels == {"moon": 0}


def test_a_button_puts_out_a_dim_lamp():
    desk = Desk(["moon"])
    desk.levels["moon"] = 30
    desk.buttons()["moon"]()
    assert desk.levels == {"moon": 0}


def test_a_cue_brings_back_the_scene_as_recorded():
    desk = Desk(["moon", "ghost"])
    desk.toggle("moon")
    cue = desk.record()
    desk.toggle("moon")
    desk.toggle("ghost")
    cue()
    assert desk.levels == {"moon": 100, "ghost": 0}
