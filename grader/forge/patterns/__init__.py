"""The catalogue of bug patterns, and the rules that plant each in Python source."""
