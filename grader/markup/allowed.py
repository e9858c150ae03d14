"""The HTML that a lesson may write, and what its Markdown may turn into."""

WRITTEN_TAGS = {
    *("p", "div", "br", "wbr", "hr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote"),
    *("a", "img", "em", "strong", "b", "i", "s", "strike", "del", "ins", "mark", "sub", "sup"),
    *("ul", "ol", "li", "dl", "dt", "dd", "details", "summary", "figure", "figcaption"),
    *("table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"),
    *("pre", "code", "kbd", "samp", "tt", "var", "span", "abbr", "q", "cite", "dfn", "small"),
    *("ruby", "rt", "rp"),
}
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
VOID_TAGS = ("br", "wbr", "hr", "img", "input")
WRITTEN_ATTRIBUTES = {
    "*": {"title", "lang", "dir"},
    "a": {"href"},
    "details": {"open"},
    "img": {"src", "alt", "width", "height", "align"},
    "ol": {"start"},
    **{tag: {"align", "colspan", "rowspan"} for tag in ("td", "th")},
    **{tag: {"align"} for tag in ("p", "div", *HEADINGS)},
}
SCHEMES = {"http", "https", "mailto"}

MATH_TAGS = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
    *("mpadded", "mphantom", "menclose"),
}
# Not colours, which would suit only one of the two themes.
MATH_ATTRIBUTES = {
    *("display", "displaystyle", "scriptlevel", "mathvariant", "mathsize", "linethickness"),
    *("form", "fence", "separator", "stretchy", "symmetric", "largeop", "movablelimits"),
    *("accent", "accentunder", "minsize", "maxsize", "lspace", "rspace"),
    *("width", "height", "depth", "voffset", "columnalign", "notation"),
}

TAGS = WRITTEN_TAGS | MATH_TAGS | {"input"}
ATTRIBUTES = {
    **WRITTEN_ATTRIBUTES,
    **dict.fromkeys(MATH_TAGS, MATH_ATTRIBUTES),
    "*": WRITTEN_ATTRIBUTES["*"] | {"id", "class"},
    "a": {"href", "aria-label"},
    "input": {"checked", "disabled", "aria-label"},
}
