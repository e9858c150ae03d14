"""Every rule, in order: where two make the same mutant, the earlier one names it."""

from grader.forge.patterns.rule import Pattern, Rule
from grader.forge.patterns.rules import blunt, bounds, calls, conditions, flow, operators, state

RULES: tuple[Rule, ...] = tuple(
    value
    for module in (bounds, calls, conditions, flow, state, operators, blunt)
    for value in vars(module).values()
    if isinstance(value, Rule)
)

PATTERNS: dict[str, Pattern] = {rule.pattern.id: rule.pattern for rule in RULES}
