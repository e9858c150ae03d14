"""Running a lesson's checks under pytest, and what came of it."""
