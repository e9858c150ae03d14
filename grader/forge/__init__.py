"""Where new bugs come from: patterns, mutants, and trying them against a lesson's checks."""
