"""Joins the model, the archive and the window."""

from window import recent, token_estimate

SYSTEM_PROMPT = "You keep a lighthouse keeper company. Be brief."
MAX_TOKENS = 4000


class Assistant:
    def __init__(self, model, archive, today):
        self.model = model
        self.archive = archive
        self.today = today
        self.history = []
        for day in reversed(archive.days()):
            self.history += archive.load(day)

    def ask(self, text):
        """The reply to `text`. The turn is remembered, unless this raises an exception."""
        question = {"role": "user", "content": text}
        room = MAX_TOKENS - token_estimate([question])
        if room < 0:
            raise ValueError("that is too long to send")
        messages = [*recent(self.history, room), question]
        reply = self.model.reply(SYSTEM_PROMPT, messages)
        turn = [question, {"role": "assistant", "content": reply}]
        self.archive.add(self.today().isoformat(), turn)
        self.history += turn
        return reply
