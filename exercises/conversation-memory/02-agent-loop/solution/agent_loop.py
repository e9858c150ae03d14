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
        history.pop()
        return f"Error: {error}"
    history.append({"role": "assistant", "content": reply})
    return f"Assistant: {reply}"


def run(input_stream, output_stream, client, *, model=None):
    """Chat until an empty line or the end of the input."""
    model = model or os.environ.get("ANTHROPIC_MODEL", "your-model-name")
    history = []
    while True:
        print("You: ", end="", file=output_stream, flush=True)
        text = input_stream.readline().strip()
        if not text:
            break
        print(take_turn(client, history, text, model), file=output_stream)


if __name__ == "__main__":
    import anthropic

    run(sys.stdin, sys.stdout, anthropic.Anthropic())
