"""Joins the model, the archive and the window."""

from window import recent, reminder

SYSTEM_PROMPT = "You keep a lighthouse keeper company. Be brief."
MAX_TOKENS = 4000


class Assistant:
    def __init__(self, model, archive, today):
        self.model = model
        self.archive = archive
        self.today = today
        self.history = []
        # BUG 1: the days are read back in the wrong order
        # hint: -10 xp Start with three days in the archive, and print the history that
        # Assistant builds from them.
        # hint: -20 xp Archive.days() is in the order that suits the /days command. The model
        # and the window both take the end of the history for the latest news.
        # hint: -30 xp In Assistant.__init__, loop over reversed(archive.days()).
        for day in archive.days():
            self.history += archive.load(day)

    def ask(self, text, show):
        """Pass the reply to `show`, piece by piece. The turn is remembered, unless this raises."""
        question = {"role": "user", "content": text}
        # BUG 2: characters are taken from a budget of tokens
        # hint: -10 xp In Assistant.ask(), print room for a question of 2,000 characters.
        # What should it be?
        # hint: -20 xp The budget and the window count tokens. len() counts characters, so the
        # question is charged four times over.
        # hint: -30 xp Import token_estimate from window, and subtract token_estimate([question]).
        room = MAX_TOKENS - len(text)
        if room < 0:
            raise ValueError("that is too long to send")
        messages = recent(self.history, room)
        left_out = self.history[: len(self.history) - len(messages)]
        system = f"{SYSTEM_PROMPT}\n\n{reminder(left_out)}".rstrip()
        # BUG 3: building the request changes the history
        # hint: -10 xp In a short chat, print len(self.history) after each line of ask().
        # hint: -20 xp When everything fits, recent() returns the very list that it was given.
        # Whatever is appended to the request is then appended to the history.
        # hint: -30 xp Build a new list: messages = [*messages, question].
        messages.append(question)
        reply = self.model.reply(system, messages, show)
        turn = [question, {"role": "assistant", "content": reply}]
        self.archive.add(self.today().isoformat(), turn)
        self.history += turn
