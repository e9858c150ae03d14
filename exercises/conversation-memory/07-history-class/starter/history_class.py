"""The messages of a chat, with one method for each thing that can happen to them."""

ROLES = ("system", "user", "assistant", "tool")


class History:
    def __init__(self, messages=None):
        """Start with the given messages, if any."""
        # BUG 1: the history writes into its caller's list
        # hint: -5 xp Make a History from a list, add a message, then print that list.
        # hint: -15 xp "or" hands back one of its operands, not a copy. Every History made
        # from the same non-empty list appends to that one list.
        # hint: -25 xp Build a new list: list(messages or []).
        self.messages = messages or []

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
        # BUG 2: the prompt takes the place of whatever came first
        # hint: -5 xp Set a prompt on two histories: one that has a prompt, one that has none.
        # hint: -15 xp The slice assumes that position 0 holds the old prompt. Without one,
        # it is the user's first message that is skipped.
        # hint: -25 xp Filter all of self.messages. The test on the role is enough.
        rest = [message for message in self.messages[1:] if message["role"] != "system"]
        self.messages = [{"role": "system", "content": content}, *rest]

    def copy(self):
        """A branch: the same chat so far, free to go its own way."""
        # BUG 3: a branch shares its messages with the original
        # hint: -5 xp After branch = history.copy(), try
        # branch.messages[0] is history.messages[0].
        # hint: -15 xp list.copy() makes a new list of the same dictionaries, and those may
        # hold lists and dictionaries of their own.
        # hint: -25 xp Import deepcopy from copy, and use deepcopy(self.messages).
        return History(self.messages.copy())

    def clear(self):
        """Forget everything, the prompt included."""
        self.messages.clear()

    def __len__(self):
        return len(self.messages)

    def __str__(self):
        return "\n".join(f"{message['role']}: {message['content']}" for message in self.messages)
