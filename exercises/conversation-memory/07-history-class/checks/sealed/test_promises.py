from history_class import History

WORDS = ["Bread", "Ferry", "Fog", "Gulls", "Kelp", "Nets", "Rope", "Seals", "Tide"]


def text(rng):
    return f"{rng.choice(WORDS)} {rng.randint(1, 99)}"


def messages(rng, roles):
    return [{"role": role, "content": text(rng)} for role in roles]


def test_a_history_never_changes_the_list_that_it_started_from(rng):
    for roles in (["user"], ["system", "user"], ["user", "assistant", "user"]):
        opening = messages(rng, roles)
        before = [*map(dict, opening)]
        history = History(opening)
        history.add_message(rng.choice(["user", "assistant", "system"]), text(rng))
        history.add_tool_result(f"c{rng.randint(2, 99)}", text(rng))
        assert opening == before, "This is the caller's list afterwards."
        history.clear()
        assert opening == before, "This is the caller's list afterwards."


def test_a_new_prompt_keeps_every_message_of_another_role(rng):
    for first in ("user", "assistant", "tool"):
        chat = messages(rng, [first, *rng.choices(["user", "assistant"], k=rng.randint(0, 2))])
        start, prompt = [*map(dict, chat)], text(rng)
        start.insert(rng.randint(1, len(chat)), {"role": "system", "content": text(rng)})
        history = History(start)
        history.set_system_message(prompt)
        expected = [{"role": "system", "content": prompt}, *chat]
        assert history.messages == expected, "These are its messages afterwards."


def test_no_edit_to_a_branch_shows_in_the_original(rng):
    for field in ("tool_calls", rng.choice(["attachments", "citations", "sources"])):
        content, key, value = text(rng), rng.choice(WORDS).lower(), rng.randint(1, 99)
        history = History()
        history.add_assistant_message(content, **{field: [{key: [value]}]})
        branch = history.copy()
        expected = [{"role": "assistant", "content": content, field: [{key: [value]}]}]
        assert branch.messages == expected, "These are the branch's messages."
        branch.messages[0][field][0][key].append("edited")
        assert history.messages == expected, "This is the original, after an edit to the branch."
