from evening import bills


def test_regatta_day():
    log = """
        Wren, canoe, 8:00am, 8:40am
        Otter, punt, 8:15am, 10:15am
        Badger, canoe, 10:00am, 12:30pm
        Hare, punt, 10:30am, 1:00pm
        * The swan is not to be given a boat.
        Mole, canoe, 1:15pm, 4:45pm
        Otter, canoe, 2:00pm, 2:50pm
        Wren, canoe, 5:00pm, 5:20pm
    """
    assert bills(log, members=["Otter"]) == [
        "Badger owes 12",
        "Hare owes 18",
        "Mole owes 16",
        "Otter owes 13",
        "Wren owes 8",
        "Takings: 67",
    ]


def test_a_long_day_on_the_water():
    log = """
        Badger, punt, 7:00am, 9:00am
        Badger, canoe, 10:00am, 12:30pm
        Badger, punt, 3:00pm, 4:00pm
    """
    assert bills(log) == ["Badger owes 30", "Takings: 30"]


def test_a_short_paddle_at_lunch():
    assert bills("Mole, canoe, 12:15pm, 1:15pm") == ["Mole owes 4", "Takings: 4"]


def test_everyone_in_the_logbook_gets_a_bill():
    log = """
        Hare, punt, 9:00am, 10:00am
        * Rain.
        Mole, punt, 2:00pm, 3:00pm

        Wren, punt, 4:00pm, 5:00pm
    """
    assert bills(log) == ["Hare owes 6", "Mole owes 6", "Wren owes 6", "Takings: 18"]


def test_only_members_pay_less():
    log = """
        Coot, punt, 9:00am, 11:00am
        Hare, punt, 2:00pm, 4:00pm
    """
    assert bills(log, members=["Coot"]) == ["Coot owes 10", "Hare owes 12", "Takings: 22"]


def test_a_member_pays_the_same_each_time():
    log = """
        Otter, canoe, 9:00am, 10:00am
        Otter, canoe, 2:00pm, 3:00pm
    """
    assert bills(log, members=["Otter"]) == ["Otter owes 6", "Takings: 6"]


def test_each_customer_gets_their_own_bill_in_alphabetical_order():
    log = """
        Wren, canoe, 9:00am, 9:30am
        Badger, punt, 9:00am, 11:00am
        Mole, punt, 2:00pm, 5:00pm
    """
    assert bills(log) == ["Badger owes 12", "Mole owes 18", "Wren owes 4", "Takings: 34"]


def test_a_started_hour_is_paid_in_full():
    assert bills("Hare, punt, 9:10am, 10:10am") == ["Hare owes 6", "Takings: 6"]
    assert bills("Hare, punt, 9:10am, 10:11am") == ["Hare owes 12", "Takings: 12"]


def test_a_hire_may_last_from_morning_to_evening():
    assert bills("Hare, canoe, 6:00am, 9:00pm") == ["Hare owes 60", "Takings: 60"]


def test_an_empty_logbook_takes_nothing():
    assert bills("") == ["Takings: 0"]
