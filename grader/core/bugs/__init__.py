"""A lesson's bugs: where each one is, and the code with any of them left in."""
