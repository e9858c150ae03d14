from copy_desk import correct, is_reply_box, remove_notes

WORDS = ["bells", "crabs", "fog", "gulls", "nets", "rain", "sails", "storms", "tides", "whales"]
NAMES = ["Brill", "Dab", "Gale", "Limpet", "Pell", "Quoin", "Vane", "Wrack"]


def test_the_story_between_notes_is_kept(rng):
    for count, form in [
        (2, "{}?"),
        (3, "see [{}] too"),
        (4, "cut\n{}"),
        (2, "{}: " + "so long, " * 30),
        (rng.randint(30, 50), "{}"),
    ]:
        words = rng.choices(WORDS, k=count + 1)
        noted = [f"{word} [[{form.format(rng.choice(NAMES))}]]" for word in words[:-1]]
        assert remove_notes(" ".join([*noted, words[-1]])) == " ".join(words)


def test_a_reply_box_has_nothing_before_or_after_it(rng):
    for extra in [
        str(rng.randrange(10)),
        rng.choice("abcxyz"),
        f" {rng.choice(WORDS)}",
        "\n",
        rng.choice(".,-!"),
        "\n7731",
        "B-204",
    ]:
        lettered = f"{rng.choice('ACDKMRTZ')}-{rng.randint(100, 999)}"
        for box in lettered, str(rng.randint(1000, 9999)):
            assert bool(is_reply_box(box + extra)) is False
            assert bool(is_reply_box(extra + box)) is False
            assert bool(is_reply_box(box)) is True


def test_a_phrase_is_ordinary_text_whatever_its_punctuation(rng):
    for form in [
        "${}.50+tax",
        "[page {}?]",
        "(2*{}^3)",
        "{}|a",
        "No{{{}}}",
        "c:\\d{}",
        "((({}" + "?.*+" * 6,
    ]:
        wrong, right = form.format(rng.randint(2, 99)), rng.choice(WORDS)
        assert correct(f"It says {wrong} here", wrong, right) == f"It says {right} here"
    number, right = rng.randint(2, 99), rng.choice(WORDS)
    assert (
        correct(f"{number}.1.2 or {number}.1-2", f"{number}.1.2", right)
        == f"{right} or {number}.1-2"
    )


def test_a_phrase_is_changed_every_time_and_in_any_case(rng):
    wrong, right = rng.sample(NAMES, 2)
    mixed = wrong[:2].swapcase() + wrong[2:]
    for spellings in (
        [wrong] * rng.randint(4, 12),
        [wrong.upper(), wrong.lower(), mixed],
        [wrong, mixed] * rng.randint(60, 70),
    ):
        story = ", ".join(spellings)
        assert correct(story, wrong, right) == ", ".join([right] * len(spellings))
