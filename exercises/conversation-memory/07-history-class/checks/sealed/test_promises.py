from history_class import History

WORDS = ["Bread", "Ferry", "Fog", "Gulls", "Kelp", "Nets", "Rope", "Seals", "Tide"]


def nested(depth, innermost):
    return innermost if depth == 0 else [{"part": nested(depth - 1, innermost)}]


def text(rng):
    return f"{rng.choice(WORDS)} {rng.randint(1, 99)}"


def messages(rng, roles):
    return [{"role": role, "content": text(rng)} for role in roles]


def test_a_history_never_changes_the_list_that_it_started_from(rng):
    for roles in (
        ["user"],
        ["system", "user"],
        ["user", "assistant", "user"],
        ["user", "assistant"] * 15,
    ):
        opening = messages(rng, roles)
        expected = [*map(dict, opening)]
        history = History(opening)
        history.add_message(rng.choice(["user", "assistant", "system"]), text(rng))
        history.add_tool_result(f"c{rng.randint(2, 99)}", text(rng))
        assert opening == expected, "This is the caller's list afterwards."
        history.clear()
        assert opening == expected, "This is the caller's list afterwards."


def test_a_new_prompt_keeps_every_message_of_another_role(rng):
    for first, more in [("user", 0), ("assistant", 1), ("tool", 2), ("user", 30)]:
        chat = messages(rng, [first, *rng.choices(["user", "assistant"], k=more)])
        start, prompt = [*map(dict, chat)], text(rng)
        for _ in range(1 + more // 10):
            start.insert(rng.randint(1, len(chat)), {"role": "system", "content": text(rng)})
        history = History(start)
        history.set_system_message(prompt)
        expected = [{"role": "system", "content": prompt}, *chat]
        assert history.messages == expected, "These are its messages afterwards."


def test_no_edit_to_a_branch_shows_in_the_original(rng):
    other = rng.choice(["attachments", "citations", "sources"])
    for field, depth, count in [("tool_calls", 1, 1), (other, 1, 1), (other, 4, 12)]:
        content, value = text(rng), rng.randint(1, 99)
        history = History()
        for _ in range(count):
            history.add_assistant_message(content, **{field: nested(depth, [value])})
        branch = history.copy()
        expected = [
            {"role": "assistant", "content": content, field: nested(depth, [value])}
        ] * count
        assert branch.messages == expected, "These are the branch's messages."
        for message in branch.messages:
            inner = message[field]
            for _ in range(depth):
                inner = inner[0]["part"]
            inner.append("edited")
        assert history.messages == expected, "This is the original, after an edit to the branch."
