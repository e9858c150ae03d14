"""Joins the model, the archive and the window."""

from window import recent, reminder, token_estimate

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

    def ask(self, text, show):
        """Pass the reply to `show`, piece by piece. The turn is remembered, unless this raises."""
        question = {"role": "user", "content": text}
        room = MAX_TOKENS - token_estimate([question])
        if room < 0:
            raise ValueError("that is too long to send")
        messages = recent(self.history, room)
        left_out = self.history[: len(self.history) - len(messages)]
        system = f"{SYSTEM_PROMPT}\n\n{reminder(left_out)}".rstrip()
        messages = [*messages, question]
        reply = self.model.reply(system, messages, show)
        turn = [question, {"role": "assistant", "content": reply}]
        self.archive.add(self.today().isoformat(), turn)
        self.history += turn
