from io import StringIO

from raven_post import DeliveryError, Refused

TOWNS = ["Ashford", "Cinder Gap", "Deepdelve", "Highhorn", "Mount Vigil", "Stonebeard"]
PAUSES = [1, 2, 4, 8, 10, 10]


def storms(count):
    return [DeliveryError(f"storm {number}") for number in range(1, count + 1)]


def letter(rng):
    return f"Send {rng.randint(2, 999)} {rng.choice(['axes', 'candles', 'goats', 'ropes'])}."


def error_of(send, *arguments):
    try:
        send(*arguments)
    except DeliveryError as error:
        return error
    return None


def test_the_last_lost_flight_reaches_the_caller_at_once(sky, rng):
    for attempts in (2, rng.randint(4, 9)):
        sky.pauses.clear()
        office = sky.office(*storms(attempts), attempts=attempts)
        error = error_of(office.send, rng.choice(TOWNS), StringIO(letter(rng)))
        story = f"All {attempts} flights were lost."
        reached, pauses, expected = f"storm {attempts}" in str(error), len(sky.pauses), attempts - 1
        assert reached, f"{story} The last one's DeliveryError did not reach the caller."
        assert pauses == expected, f"{story} This is the number of pauses between them."


def test_a_refusal_is_final_on_any_flight(sky, rng):
    for lost in (0, rng.randint(1, 4)):
        sky.pauses.clear()
        refusal = Refused(f"not at home until day {rng.randint(1, 365)}")
        office = sky.office(*storms(lost), refusal, "receipt", attempts=lost + rng.randint(2, 5))
        error = error_of(office.send, rng.choice(TOWNS), StringIO(letter(rng)))
        story = f"The letter was refused on flight {lost + 1}."
        assert isinstance(error, Refused), f"{story} Refused did not reach the caller."
        expected = lost
        assert len(sky.pauses) == expected, f"{story} No pause follows a refusal."
        assert office.lost == expected, f"{story} It does not count in office.lost."


def test_every_flight_carries_the_same_letter(sky, rng):
    for lost in (1, rng.randint(2, 5)):
        sky.carried.clear()
        note, text = f"Note {rng.randint(1, 9999)}. ", letter(rng)
        scroll = StringIO(note + text)
        scroll.read(len(note))
        office = sky.office(*storms(lost), "receipt", attempts=lost + rng.randint(2, 4))
        office.send(rng.choice(TOWNS), scroll)
        expected = [text] * (lost + 1)
        assert [carried for _, carried in sky.carried] == expected, (
            f"The scroll held {note + text!r}, of which {note!r} had been read. "
            f"It took {lost + 1} flights, each of which must carry the rest."
        )


def test_every_letter_has_the_same_pauses(sky, rng):
    losses = [rng.randint(1, 6) for _ in range(3)]
    outcomes = [outcome for lost in losses for outcome in (*storms(lost), "receipt")]
    office = sky.office(*outcomes, attempts=rng.randint(8, 20))
    for number, lost in enumerate(losses, start=1):
        sky.pauses.clear()
        office.send(rng.choice(TOWNS), StringIO(letter(rng)))
        expected = PAUSES[:lost]
        assert sky.pauses == expected, (
            f"Letter {number} got through on flight {lost + 1}. These are its pauses."
        )
    assert office.lost == sum(losses), f"The letters lost {losses} flights, and all of them count."
