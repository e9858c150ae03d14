from html.parser import HTMLParser


class Reader(HTMLParser):
    """What a browser finds in some HTML: the tags, and the text and attributes of each."""

    def __init__(self, source):
        super().__init__()
        self.tags = []
        self.text = {}
        self.attributes = {}
        self.inside = None
        self.feed(source)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes[tag] = dict(attributes)
        self.inside = tag

    def handle_endtag(self, tag):
        self.inside = None

    def handle_data(self, data):
        self.text[self.inside] = self.text.get(self.inside, "") + data
