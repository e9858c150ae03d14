from io import StringIO

from raven_post import DeliveryError, PostOffice, Refused

TOWNS = ["Ashford", "Cinder Gap", "Deepdelve", "Highhorn", "Mount Vigil", "Stonebeard"]
PAUSES = [1, 2, 4, 8] + [10] * 8


class Named:
    def __init__(self, name, function):
        self.name, self.function = name, function

    def __call__(self, *arguments, **options):
        return self.function(*arguments, **options)

    def __repr__(self):
        return self.name


class Scroll(StringIO):
    """Shows its text in a call."""

    def __repr__(self):
        return f"StringIO({self.getvalue()!r})"


def office_under(sky, *outcomes, attempts):
    """Like sky.office(), but with a raven and a wait that are shown by those names."""
    sky.outcomes = list(outcomes)
    return PostOffice(Named("raven", sky.fly), Named("wait", sky.pauses.append), attempts)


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
    for attempts in (2, rng.randint(4, 9), rng.randint(21, 30)):
        sky.pauses.clear()
        office = office_under(sky, *storms(attempts), attempts=attempts)
        error = error_of(office.send, rng.choice(TOWNS), Scroll(letter(rng)))
        story = (
            f"The office allows {attempts} attempts, and the raven raised DeliveryError on each."
        )
        reached, pauses, expected = f"storm {attempts}" in str(error), len(sky.pauses), attempts - 1
        assert reached, f"{story} The last one's DeliveryError did not reach the caller."
        assert pauses == expected, f"{story} This is the number of pauses between them."


def test_a_refusal_is_final_on_any_flight(sky, rng):
    for lost in (0, rng.randint(1, 4), rng.randint(11, 20)):
        sky.pauses.clear()
        refusal = Refused(f"not at home until day {rng.randint(1, 365)}")
        office = office_under(
            sky, *storms(lost), refusal, "receipt", attempts=lost + rng.randint(2, 5)
        )
        error = error_of(office.send, rng.choice(TOWNS), Scroll(letter(rng)))
        story = f"The raven raised Refused on flight {lost + 1}, with attempts to spare."
        assert isinstance(error, Refused), f"{story} Refused did not reach the caller."
        expected = lost
        assert len(sky.pauses) == expected, f"{story} No pause follows a refusal."
        assert office.lost == expected, f"{story} It does not count in office.lost."


def test_every_flight_carries_the_same_letter(sky, rng):
    for lost, lines in [(1, 1), (rng.randint(2, 5), 2), (rng.randint(11, 20), 9)]:
        sky.carried.clear()
        note = "\n".join([f"Note {rng.randint(1, 9999)}. "] * lines)
        text = "\n".join(letter(rng) for _ in range(lines))
        scroll = Scroll(note + text)
        scroll.read(len(note))
        office = office_under(sky, *storms(lost), "receipt", attempts=lost + rng.randint(2, 4))
        office.send(rng.choice(TOWNS), scroll)
        expected = [text] * (lost + 1)
        assert [carried for _, carried in sky.carried] == expected, (
            f"The scroll held {note + text!r}, of which {note!r} had been read. "
            f"The raven read it on each of {lost + 1} flights, and raised DeliveryError on all "
            "but the last. Each flight must carry the rest of the scroll."
        )


def test_every_letter_has_the_same_pauses(sky, rng):
    losses = [1, rng.randint(1, 3), 12, 0, *rng.choices(range(1, 7), k=8)]
    outcomes = [outcome for lost in losses for outcome in (*storms(lost), "receipt")]
    office = office_under(sky, *outcomes, attempts=rng.randint(14, 20))
    for number, lost in enumerate(losses, start=1):
        sky.pauses.clear()
        office.send(rng.choice(TOWNS), Scroll(letter(rng)))
        expected = PAUSES[:lost]
        assert sky.pauses == expected, (
            f"The raven raised DeliveryError on {lost} of the flights of letter {number}, and on "
            f"{sum(losses[: number - 1])} before that letter. These are the letter's pauses."
        )
    expected = sum(losses)
    assert office.lost == expected, f"The letters lost {losses} flights. This is office.lost."
