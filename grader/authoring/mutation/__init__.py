"""Plant small faults in Python source, from a catalogue of named bug patterns."""

from grader.authoring.mutation.catalogue import PATTERNS
from grader.authoring.mutation.engine import Mutant, mutants, patterns_in
from grader.authoring.mutation.rule import Pattern

__all__ = ["PATTERNS", "Mutant", "Pattern", "mutants", "patterns_in"]
