"""The tree of some prose as the site's HTML, in the page's language, yet to be sanitised."""

from html import escape
from xml.etree.ElementTree import Element

from grader.core.text.language import tr
from grader.markup.allowed import VOID_TAGS
from grader.markup.elements import ALERTS
from grader.publishing.code_html import highlighted


def inner_html(element: Element) -> str:
    inner = (outer_html(child) + escape(child.tail or "", False) for child in element)
    return escape(element.text or "", False) + "".join(inner)


def outer_html(element: Element) -> str:
    if "data-language" in element.attrib:
        return _figure("".join(element.itertext()), element.attrib["data-language"])
    # The title is the page's only first-level heading.
    tag = "h2" if element.tag == "h1" else element.tag
    attributes = {name: value for name, value in element.items() if not name.startswith("data-")}
    inner = inner_html(element)
    if alert := element.get("data-alert"):
        attributes["class"] = f"alert alert-{alert}"
        inner = f'<p class="alert-title">{escape(tr(ALERTS[alert]))}</p>{inner}'
    elif display := element.get("data-formula"):
        attributes["class"] = f"formula-{display}"
    elif "data-note" in element.attrib:
        attributes["class"] = "footnote-mark"
    elif number := element.get("data-back"):
        attributes["class"] = "footnote-back"
        attributes["aria-label"] = tr("Back to the mark of footnote {n}", n=number)
        # The selector keeps the arrow from being drawn as an emoji.
        inner = "\u21a9\ufe0e"
    elif tag == "input":
        attributes["aria-label"] = tr("Task done") if "checked" in attributes else tr("Task to do")
    elif tag == "math" and attributes.get("display") == "block":
        attributes["tabindex"] = "0"
    elif tag == "pre" and inner.startswith("\n"):
        # A parser skips the first line break.
        inner = f"\n{inner}"
    written = "".join(f' {name}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{written}>" if tag in VOID_TAGS else f"<{tag}{written}>{inner}</{tag}>"


def _figure(code: str, language: str) -> str:
    if language == "output":
        caption = f"<figcaption>{escape(tr('Output'))}</figcaption>"
        return f'<figure class="output">{caption}<pre><samp>{escape(code)}</samp></pre></figure>'
    return f'<figure class="snippet"><pre><code>{highlighted(code, language)}</code></pre></figure>'
