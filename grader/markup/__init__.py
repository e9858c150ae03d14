"""A lesson's prose as a clean tree, which `verify`, packs, the terminal and the site all read."""
