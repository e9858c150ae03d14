from vault_door import Book, Visit, unlocked, weights

BARS = ["brass", "bronze", "copper", "electrum", "iron", "lead", "platinum", "tin"]
VISITORS = ["Dagna", "Fundin", "Hedda", "Nori", "Orrin", "Thrudd"]
TROUBLES = [EOFError, IndexError, OSError, RuntimeError, TypeError, ZeroDivisionError]


def test_the_vault_is_locked_however_the_work_ends(vault, rng):
    for trouble in [*rng.sample(TROUBLES, 3), SystemExit]:
        vault.door.clear()
        block, reached = f"The with block raised {trouble.__name__}", False
        try:
            with unlocked(vault):
                raise trouble(f"trouble at shelf {rng.randint(1, 999)}")
        except trouble:
            reached = True
        assert vault.door == ["unlocked", "locked"], f"{block}. The door must still be locked."
        assert reached, f"{block}, and it did not reach the caller."


def test_any_exception_during_a_visit_reaches_the_caller(rng):
    for trouble in rng.sample(TROUBLES, 3):
        book, visitor = Book(), rng.choice(VISITORS)
        block, reached = f"The with block raised {trouble.__name__}", False
        try:
            with Visit(book, visitor):
                raise trouble(f"trouble at shelf {rng.randint(1, 999)}")
        except trouble:
            reached = True
        assert reached, f"{block}, and it did not reach the caller."
        assert book.lines == [f"{visitor} arrives", f"{visitor} flees"], (
            f"{block}. The book must say so."
        )


def test_any_bars_are_weighed_in_one_opening_of_the_door(vault, rng):
    for count in (3, 1, rng.randint(4, 6)):
        vault.door.clear()
        vault.bars = {bar: rng.randint(1, 999) for bar in rng.sample(BARS, count + 1)}
        bars = rng.sample(list(vault.bars), count)
        expected = [vault.bars[bar] for bar in bars]
        reading = iter(weights(vault, bars))
        first = next(reading, None)
        assert vault.door == ["unlocked", "locked"], (
            "By the time the first weight is read, the door has been opened once and locked."
        )
        assert [first, *reading] == expected
