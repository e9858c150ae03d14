from conversation_history import Conversation

WORDS = ["bread", "ferry", "fog", "gulls", "kelp", "lamp", "nets", "oil", "rope", "seals", "tide"]
ROLES = ["user", "assistant"]


def phrase(rng):
    return " ".join(rng.sample(WORDS, rng.randint(2, 4)))


def empty_chat():
    chat = Conversation()
    chat.messages.clear()
    return chat


def test_each_conversation_holds_only_its_own_messages(rng):
    for _ in range(3):
        mine, yours, role = phrase(rng), phrase(rng), rng.choice(ROLES)
        one, other = Conversation(), Conversation()
        one.messages.clear()
        one.add("user", mine)
        other.add(role, yours)
        story = "Each of two new conversations was given one message."
        assert one.to_api_format() == [{"role": "user", "content": mine}], story
        assert other.to_api_format() == [{"role": role, "content": yours}], story


def test_the_estimate_is_a_quarter_of_all_the_content(rng):
    for _ in range(5):
        chat = empty_chat()
        question, answer, remark = phrase(rng), f"{rng.choice(WORDS)}: {phrase(rng)}", phrase(rng)
        chat.add("user", question)
        chat.add("assistant", answer)
        chat.add(rng.choice(["user", "system"]), remark)
        assert chat.token_estimate() == len(question + answer + remark) // 4
    chat, texts = empty_chat(), [phrase(rng) + "\n" * at for at in range(rng.randint(21, 30))]
    for at, text in enumerate(texts):
        chat.add(ROLES[at % 2], text)
    assert chat.token_estimate() == len("".join(texts)) // 4


def test_trimming_keeps_the_most_recent_messages(rng):
    for room_for, extra in [(1, 1), (2, 3), (3, 2), (3, rng.randint(12, 15))]:
        chat = empty_chat()
        words = [f"{rng.choice(WORDS)} {number}" for number in range(room_for + extra)]
        tokens = rng.randint(11, 15)
        texts = [word.ljust(4 * tokens, ".") for word in words]
        chat.add("user", texts[0])
        for at in range(1, len(texts)):
            chat.add(ROLES[at % 2], texts[at])
        # The limit falls just short of one more message, so a rough estimate changes nothing.
        chat.trim_to_limit((room_for + 1) * tokens - 1)
        kept = [message["content"].rstrip(".") for message in chat.to_api_format()]
        assert kept == words[-room_for:], "These are the messages that were kept."
