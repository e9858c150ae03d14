"""Text of every sort: character sets, Python source and interface languages."""
