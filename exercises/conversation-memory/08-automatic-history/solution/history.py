"""As much of the History class as a predictor and its callers need."""


class History:
    def __init__(self, messages=()):
        self.messages = list(messages)

    def without_prompt(self):
        return [message for message in self.messages if message["role"] != "system"]

    def set_system_message(self, content):
        self.messages = [{"role": "system", "content": content}, *self.without_prompt()]

    def __len__(self):
        return len(self.messages)
