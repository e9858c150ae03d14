"""A line, from which each enclosing block takes its mark or its indent."""


class Cursor:
    def __init__(self, text: str) -> None:
        self.rest = text
        self.content = text.lstrip(" \t")
        """The rest without its indent."""
        self._column = 0

    @property
    def indent(self) -> int:
        """In columns. A tab reaches to the next multiple of four."""
        blanks = self.rest[: len(self.rest) - len(self.content)]
        return len((" " * self._column + blanks).expandtabs(4)) - self._column if blanks else 0

    def skip_indent(self, most: int) -> None:
        while most > 0 and self.rest[:1] in (" ", "\t"):
            width = 4 - self._column % 4 if self.rest[0] == "\t" else 1
            taken = min(width, most)
            # What is left of a tab stays, as spaces.
            self.rest = " " * (width - taken) + self.rest[1:]
            self._column += taken
            most -= taken

    def skip_mark(self, length: int) -> None:
        self._column += self.indent + length
        self.rest = self.content[length:]
        self.content = self.rest.lstrip(" \t")
