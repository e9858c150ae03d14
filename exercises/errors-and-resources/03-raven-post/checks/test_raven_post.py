from io import StringIO

import pytest
from raven_post import DeliveryError, Refused


def storms(count):
    return [DeliveryError(f"storm {number}") for number in range(1, count + 1)]


@pytest.mark.parametrize("attempts", [3, 1])
def test_the_last_failure_reaches_the_caller(sky, attempts):
    office = sky.office(*storms(attempts), attempts=attempts)
    with pytest.raises(DeliveryError, match=f"storm {attempts}"):
        office.send("Frostpeak", StringIO("Help!"))
    assert len(sky.pauses) == attempts - 1
    assert office.lost == attempts


def test_a_refusal_is_final(sky):
    office = sky.office(Refused("no bills"), "receipt")
    with pytest.raises(Refused):
        office.send("Dragon's cave", StringIO("Your taxes are due."))
    assert sky.pauses == []
    assert office.lost == 0


def test_every_flight_carries_the_whole_letter(sky):
    sky.office(*storms(2), "receipt").send("Frostpeak", StringIO("Help!"))
    assert sky.carried == [("Frostpeak", "Help!")] * 3


def test_what_the_sender_has_read_past_is_never_sent(sky):
    scroll = StringIO("Private note: he is a bore.\nDear Duke")
    scroll.readline()
    sky.office(*storms(1), "receipt").send("Frostpeak", scroll)
    assert sky.carried == [("Frostpeak", "Dear Duke")] * 2


def test_each_letter_starts_with_a_short_pause(sky):
    office = sky.office(*storms(2), "first receipt", *storms(2), "second receipt")
    office.send("Frostpeak", StringIO("Help!"))
    office.send("Ironford", StringIO("Never mind."))
    assert sky.pauses == [1, 2, 1, 2]
    assert office.lost == 4


def test_pauses_double_up_to_ten_minutes(sky):
    office = sky.office(*storms(6), "receipt", attempts=7)
    assert office.send("Frostpeak", StringIO("Help!")) == "receipt"
    assert sky.pauses == [1, 2, 4, 8, 10, 10]


def test_fine_weather_takes_one_flight(sky):
    assert sky.office("receipt").send("Frostpeak", StringIO("Hello")) == "receipt"
    assert sky.carried == [("Frostpeak", "Hello")]
    assert sky.pauses == []


def test_other_errors_are_not_retried(sky):
    office = sky.office(TypeError("that is a pigeon"), "receipt")
    with pytest.raises(TypeError):
        office.send("Frostpeak", StringIO("Hello"))
    assert sky.pauses == []
