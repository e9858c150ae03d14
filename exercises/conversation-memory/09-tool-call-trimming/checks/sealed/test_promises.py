import trimming
from trimming import trim

WORDS = ["Fog", "Gales", "Gulls", "Moon", "Rain", "Seals", "Swell", "Wind"]


def words(rng):
    return f"{rng.choice(WORDS)} {rng.randint(1, 99)}"


def plain_turn(rng):
    return [{"role": role, "content": words(rng)} for role in ("user", "assistant")]


def tool_turn(rng, rounds, remarks=0):
    """A turn in which tools are called so many times, with so many texts beside each result."""
    question, answer = plain_turn(rng)
    turn = [question]
    for number in rng.sample(range(100), rounds):
        call = {"type": "tool_use", "id": f"c{number}", "name": "look", "input": {}}
        result = {"type": "tool_result", "tool_use_id": f"c{number}", "content": words(rng)}
        typed = [{"type": "text", "text": words(rng)} for _ in range(remarks)]
        turn.append({"role": "assistant", "content": [call]})
        turn.append({"role": "user", "content": [result, *typed]})
    return [*turn, answer]


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_a_result_with_text_beside_it_still_answers_a_tool_call(rng):
    for remarks in (1, 2, 12):
        turn, last = tool_turn(rng, 1, remarks), plain_turn(rng)
        result = turn[2]
        if hasattr(trimming, "answers_a_tool_call"):
            assert trimming.answers_a_tool_call(result)
        is_kept = result in trim([*turn, *last], 4)
        assert not is_kept, "The result was kept without its call."


def test_the_prompt_stays_first_however_much_is_cut(rng):
    for dropped, kept in [(1, 1), (3, 2), (rng.randint(21, 30), 1), (1, 12)]:
        prompt = {"role": "system", "content": words(rng)}
        old = [message for _ in range(dropped) for message in plain_turn(rng)]
        latest = [message for _ in range(kept) for message in plain_turn(rng)]
        limit = 1 + len(latest) + rng.randint(0, 1)
        assert trim([prompt, *old, *latest], limit) == [prompt, *latest]


def test_all_the_leftovers_of_a_turn_are_dropped(rng):
    for rounds in (1, 2, rng.randint(21, 30)):
        turn, last = tool_turn(rng, rounds), plain_turn(rng)
        leftovers = turn[rng.randint(1, 2) :]
        if hasattr(trimming, "whole_turns"):
            assert trimming.whole_turns([*leftovers, *last]) == last
        assert trim([*turn, *last], len(leftovers) + len(last)) == last
