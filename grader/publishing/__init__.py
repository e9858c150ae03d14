"""The static lesson site."""
