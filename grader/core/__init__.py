"""Lessons, bugs, reports and the rules of the game. The browser runs this same code."""
