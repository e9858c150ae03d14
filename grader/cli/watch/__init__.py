"""The full-screen mode that checks each save."""
