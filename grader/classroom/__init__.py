"""The instructor's side: grading what a class hands in."""
