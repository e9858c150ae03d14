"""The history of a chat, kept within a budget of tokens."""

from dataclasses import dataclass

CHARACTERS_PER_TOKEN = 4


@dataclass
class Message:
    role: str
    content: str

    def __str__(self) -> str:
        return f"{self.role}: {self.content}"


@dataclass
class Conversation:
    # BUG 1: every conversation shares one list
    # hint: -10 xp Make two conversations, a and b, and print a.messages is b.messages.
    # hint: -15 xp A name with no annotation is not a field of the dataclass. Its list is made
    # once, with the class, and every instance appends to that one.
    # hint: -20 xp Import field from dataclasses, and declare
    # messages: list[Message] = field(default_factory=list).
    messages = []

    def add(self, role: str, content: str) -> None:
        self.messages.append(Message(role, content))

    def transcript(self) -> str:
        """The chat as a person would read it."""
        return "\n".join(str(message) for message in self.messages)

    def to_api_format(self) -> list[dict[str, str]]:
        """The chat as a model's API takes it."""
        return [{"role": message.role, "content": message.content} for message in self.messages]

    def token_estimate(self) -> int:
        """Roughly how many tokens have been said."""
        # BUG 2: the role is counted along with the content
        # hint: -10 xp Add one message of 8 characters, and print what token_estimate() measures.
        # hint: -15 xp str(message) calls Message.__str__, which puts the role in front.
        # hint: -20 xp In token_estimate(), add up len(message.content).
        characters = sum(len(str(message)) for message in self.messages)
        return characters // CHARACTERS_PER_TOKEN

    def trim_to_limit(self, max_tokens: int = 4000) -> None:
        """Forget messages until the chat fits."""
        while self.messages and self.token_estimate() > max_tokens:
            # BUG 3: trimming drops the newest message
            # hint: -10 xp Print the transcript before and after trim_to_limit(). What went?
            # hint: -15 xp New messages join the end of the list, and that is the end from which
            # pop() takes unless told otherwise.
            # hint: -20 xp Drop the oldest message with self.messages.pop(0).
            self.messages.pop()
