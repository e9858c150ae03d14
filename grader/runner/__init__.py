"""Runs checks in worker processes, under deadlines and limits."""
