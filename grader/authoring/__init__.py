"""The author's side: writing lessons and proving them fair."""
