from vault_door import Book, Visit, unlocked, weights

BARS = ["brass", "bronze", "copper", "electrum", "iron", "lead", "platinum", "tin"]
VISITORS = ["Dagna", "Fundin", "Hedda", "Nori", "Orrin", "Thrudd"]
TROUBLES = [EOFError, IndexError, OSError, RuntimeError, TypeError, ZeroDivisionError]


def test_the_vault_is_locked_however_the_work_ends(vault, rng):
    for trouble in [*rng.sample(TROUBLES, len(TROUBLES)), SystemExit]:
        vault.door.clear()
        block, reached = f"The body of `with unlocked(vault):` raised {trouble.__name__}", False
        try:
            with unlocked(vault):
                raise trouble(f"trouble at shelf {rng.randint(1, 999)}")
        except trouble:
            reached = True
        assert vault.door == ["unlocked", "locked"], f"{block}. This is what the door did."
        assert reached, f"{block}, and it did not reach the caller."


def test_any_exception_during_a_visit_reaches_the_caller(rng):
    for trouble in [*rng.sample(TROUBLES, len(TROUBLES)), SystemExit]:
        book, visitor = Book(), rng.choice(VISITORS)
        block = f"The body of `with Visit(book, {visitor!r}):` raised {trouble.__name__}"
        reached = False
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
    for count in (2, 1, rng.randint(4, 6), rng.randint(30, 50)):
        vault.door.clear()
        vault.bars = {bar: rng.randint(1, 999) for bar in rng.sample(BARS, min(count + 1, 8))}
        bars = rng.choices(list(vault.bars), k=count)
        expected = [vault.bars[bar] for bar in bars]
        reading = iter(weights(vault, bars))
        first = next(reading, None)
        assert vault.door == ["unlocked", "locked"], (
            "The caller has read only the first weight. By then the door must have been opened "
            "once and locked. This is what it did."
        )
        assert [first, *reading] == expected, f"The vault holds {vault.bars}. These weights came."
