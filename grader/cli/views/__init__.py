"""Turns results into lines for the terminal."""
