"""The HTML that an author wrote: what of it stays, and what is reported."""

import html
import re
from dataclasses import dataclass, field

from grader.core.lessons.blocks import syntax
from grader.core.text.language import later
from grader.markup import allowed
from grader.markup.flaws import Flaw

_TOKEN = re.compile(
    r"(?P<comment><!--.*?(?:-->|\Z))"
    r"|<(?P<program>script|style)\b[^<>]*>.*?(?:</(?P=program)\s*>|\Z)"
    rf"|(?P<tag>{syntax.TAG})|<",
    re.DOTALL | re.IGNORECASE,
)
# Nothing that a reader would see is lost with these.
_IDLE_ATTRIBUTES = ("target", "rel", "loading", "markdown")
# The site's own ids have a colon.
_ANCHOR = re.compile(r"[\w.-]+")


@dataclass
class WrittenHtml:
    flaws: list[Flaw] = field(default_factory=list)
    lost_addresses: list[str] = field(default_factory=list)
    """Those in attributes that were left out."""

    def block(self, source: str, line: int, document: str) -> str:
        def kept(token: re.Match[str]) -> str:
            here = line + source.count("\n", 0, token.start())
            if token["program"]:
                self._leave_out(token["program"].lower(), here)
            elif token["tag"]:
                return self._tag(token[0], here, document, in_block=True)
            return "&lt;" if token[0] == "<" else ""

        return _TOKEN.sub(kept, source)

    def inline(self, source: str, line: int, paragraph: str) -> str:
        return "" if source.startswith("<!") else self._tag(source, line, paragraph, in_block=False)

    def _tag(self, source: str, line: int, around: str, in_block: bool) -> str:
        name = re.split(r"[\s/>]", source.lstrip("</"))[0].lower()
        is_end, is_allowed = source.startswith("</"), name in allowed.WRITTEN_TAGS
        partner = rf"<{name}[\s>]" if is_end else rf"</{name}\s*>"
        is_markup = (
            (is_allowed and (in_block or is_end or name in allowed.VOID_TAGS))
            or "=" in source
            or re.search(partner, around, re.IGNORECASE)
        )
        if not is_markup:
            cause = later("{text} is shown as text here, but GitHub takes it for HTML.")
            remedy = later("Put it in backticks.")
            self.flaws.append(Flaw(line, cause, remedy, {"text": " ".join(source.split())}))
            return html.escape(source)
        if is_end:
            return f"</{name}>" if is_allowed else ""
        attributes = {
            key.lower(): html.unescape(value[1:-1] if value[:1] in ("'", '"') else value)
            for key, value in reversed(re.findall(syntax.ATTRIBUTE, source))
        }
        if is_allowed:
            return self._start_tag(name, dict(reversed(attributes.items())), line)
        self._leave_out(name, line)
        self._lose(*attributes.values())
        return ""

    def _start_tag(self, name: str, attributes: dict[str, str], line: int) -> str:
        known = allowed.WRITTEN_ATTRIBUTES["*"].union(allowed.WRITTEN_ATTRIBUTES.get(name, ()))
        kept, anchor = {"data-line": str(line)} | ({"alt": ""} if name == "img" else {}), ""
        for key, value in attributes.items():
            is_anchor = key in ("id", "name") and _ANCHOR.fullmatch(value)
            if is_anchor and name in allowed.HEADINGS:
                anchor = f'<a id="{value}"></a>'
            elif key in known or is_anchor:
                kept["id" if is_anchor else key] = value
            elif key not in _IDLE_ATTRIBUTES:
                cause = later("The attribute {attribute} of <{tag}> is left out.")
                values = {"attribute": key, "tag": name}
                self.flaws.append(Flaw(line, cause, later("Remove the attribute."), values))
                self._lose(value)
        if name in ("a", "img") and (address := kept.get("href", kept.get("src"))) is not None:
            kept["data-address"] = address
        written = "".join(f' {key}="{html.escape(value)}"' for key, value in kept.items())
        return f"<{name}{written}>{anchor}"

    def _leave_out(self, name: str, line: int) -> None:
        cause = later("The HTML tag <{tag}> is left out.")
        remedy = later("Use Markdown or a link instead. To show the tag, put it in backticks.")
        self.flaws.append(Flaw(line, cause, remedy, {"tag": name}))

    def _lose(self, *values: str) -> None:
        # A srcset lists several.
        self.lost_addresses += [a for value in values for a in (value, *re.split(r"[\s,]+", value))]
