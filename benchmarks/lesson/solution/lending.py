"""Who has borrowed which tool."""

FINE_PER_DAY = 0.5


class Ledger:
    def __init__(self) -> None:
        self.loans: dict[str, list[str]] = {}

    def lend(self, person: str, tool: str) -> None:
        self.loans.setdefault(person, []).append(tool)

    def tools_of(self, person: str) -> list[str]:
        return self.loans.get(person, [])

    def borrowers(self) -> list[str]:
        return sorted(self.loans, key=str.casefold)


def fine(days_kept: int, days_allowed: int = 7) -> float:
    return max(0, days_kept - days_allowed) * FINE_PER_DAY
