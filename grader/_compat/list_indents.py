"""Lists as GitHub reads them, respelled for Python-Markdown's own block parser. Retired.

That wants four spaces a level and a blank line before a list; authors write neither.
"""

import re

_ITEM = re.compile(r"(?:[-*+]|\d{1,9}\.) +(?=\S)")


def reindent_lists(text: str) -> str:
    lines: list[str] = []
    # For each open item, the column at which its content starts.
    columns: list[int] = []
    in_list_block = False
    for line in text.expandtabs(4).split("\n"):
        content = line.lstrip(" ")
        if not content:
            lines.append("")
            in_list_block = False
            continue
        indent = len(line) - len(content)
        enclosing = [column for column in columns if column <= indent]
        extra = indent - (enclosing[-1] if enclosing else 0)
        follows_text = bool(lines and lines[-1])
        item = _ITEM.match(content) if extra < 4 else None
        # A sentence may wrap just before a number and a full stop.
        if item and follows_text and enclosing == columns and re.match(r"(?!1\.)\d", content):
            item = None
        if item:
            if follows_text and not in_list_block:
                lines.append("")
            lines.append("    " * len(enclosing) + content)
            columns, in_list_block = [*enclosing, indent + item.end()], True
        else:
            lines.append("    " * len(enclosing) + " " * extra + content)
            if not follows_text:
                columns = enclosing
    return "\n".join(lines)
