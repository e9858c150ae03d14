"""The history of a chat, kept within a budget of tokens."""

from dataclasses import dataclass, field

CHARACTERS_PER_TOKEN = 4


@dataclass
class Message:
    role: str
    content: str

    def __str__(self) -> str:
        return f"{self.role}: {self.content}"


@dataclass
class Conversation:
    messages: list[Message] = field(default_factory=list)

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
        characters = sum(len(message.content) for message in self.messages)
        return characters // CHARACTERS_PER_TOKEN

    def trim_to_limit(self, max_tokens: int = 4000) -> None:
        """Forget messages until the chat fits."""
        while self.messages and self.token_estimate() > max_tokens:
            self.messages.pop(0)
