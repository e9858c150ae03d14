"""Sealed checks for planted bugs, made with no help from an author."""
