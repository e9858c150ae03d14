"""A chat with a language model, in the terminal."""

import os
import sys

MAX_REPLY_TOKENS = 1024


def ask_model(client, messages, model):
    """The text of the model's reply. Raises an exception if there is none."""
    response = client.messages.create(model=model, max_tokens=MAX_REPLY_TOKENS, messages=messages)
    reply = "".join(block.text for block in response.content if block.type == "text")
    if not reply.strip():
        raise ValueError("the model sent no text")
    return reply


def take_turn(client, history, text, model):
    """Put `text` to the model, bring `history` up to date, and return the line to show."""
    history.append({"role": "user", "content": text})
    try:
        reply = ask_model(client, history, model)
    except Exception as error:
        # BUG 3: a failed call leaves its question in the history
        # hint: -5 xp Print the history before and after a take_turn() whose call fails.
        # hint: -10 xp The question goes in before the call, and an exception undoes nothing.
        # It stays there unanswered, and is sent again with every later request.
        # hint: -15 xp Call history.pop() in the except block, before returning.
        return f"Error: {error}"
    # BUG 2: the reply is shown but never recorded
    # hint: -5 xp Print the history after a take_turn() that succeeds. Who spoke?
    # hint: -10 xp The reply only goes to the screen. The model will not know what it said
    # unless that is sent back to it.
    # hint: -15 xp Before the last return, append {"role": "assistant", "content": reply}
    # to the history.
    return f"Assistant: {reply}"


def run(input_stream, output_stream, client, *, model=None):
    """Chat until an empty line or the end of the input."""
    model = model or os.environ.get("ANTHROPIC_MODEL", "your-model-name")
    # BUG 1: the history starts afresh on every turn
    # hint: -5 xp In run(), print len(history) just before each call of take_turn().
    # hint: -10 xp Everything in the body of a loop runs again on every pass, and [] makes
    # a new, empty list each time.
    # hint: -15 xp Move history = [] out of the loop, to just above the while.
    while True:
        print("You: ", end="", file=output_stream, flush=True)
        text = input_stream.readline().strip()
        if not text:
            break
        # BUG 1
        history = []
        print(take_turn(client, history, text, model), file=output_stream)


if __name__ == "__main__":
    import anthropic

    run(sys.stdin, sys.stdout, anthropic.Anthropic())
