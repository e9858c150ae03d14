"""The bug patterns, by theme."""
