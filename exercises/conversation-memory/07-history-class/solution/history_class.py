"""The messages of a chat, with one method for each thing that can happen to them."""

from copy import deepcopy

ROLES = ("system", "user", "assistant", "tool")


class History:
    def __init__(self, messages=None):
        """Start with the given messages, if any."""
        self.messages = list(messages or [])

    def add_message(self, role, content, **fields):
        """Add a message at the end. Extra fields, such as tool_calls, are kept with it."""
        if role not in ROLES:
            raise ValueError(f"unknown role: {role!r}")
        self.messages.append({"role": role, "content": content, **fields})

    def add_user_message(self, content):
        self.add_message("user", content)

    def add_assistant_message(self, content, **fields):
        self.add_message("assistant", content, **fields)

    def add_system_message(self, content):
        self.add_message("system", content)

    def add_tool_result(self, tool_call_id, content):
        self.add_message("tool", content, tool_call_id=tool_call_id)

    def set_system_message(self, content):
        """Make this the first message, and the only system message."""
        rest = [message for message in self.messages if message["role"] != "system"]
        self.messages = [{"role": "system", "content": content}, *rest]

    def copy(self):
        """A branch: the same chat so far, free to go its own way."""
        return History(deepcopy(self.messages))

    def clear(self):
        """Forget everything, the prompt included."""
        self.messages.clear()

    def __len__(self):
        return len(self.messages)

    def __str__(self):
        return "\n".join(f"{message['role']}: {message['content']}" for message in self.messages)
