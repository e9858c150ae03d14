"""Files that bugkata writes: atomically, in its cache, or in an output folder."""
