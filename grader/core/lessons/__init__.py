"""Courses and lessons, as read from their folders."""
