"""The view of a term, made from several folders of results."""
