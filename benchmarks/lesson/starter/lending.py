"""Who has borrowed which tool."""

FINE_PER_DAY = 0.5


class Ledger:
    def __init__(self) -> None:
        self.loans: dict[str, list[str]] = {}

    def lend(self, person: str, tool: str) -> None:
        # BUG 1: a new loan replaces the earlier ones
        # hint: -5 xp Lend two tools to one person.
        self.loans[person] = [tool]

    def tools_of(self, person: str) -> list[str]:
        return self.loans.get(person, [])

    def borrowers(self) -> list[str]:
        # BUG 2: capitals sort first
        # hint: -5 xp Compare "Zoe" with "ali".
        return sorted(self.loans)


def fine(days_kept: int, days_allowed: int = 7) -> float:
    # BUG 3: the first late day is free
    # hint: -5 xp Try eight days.
    return max(0, days_kept - days_allowed - 1) * FINE_PER_DAY
