"""bugkata: learn debugging as a game."""

__version__ = "0.1.0"
