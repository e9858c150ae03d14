"""A chat that remembers from one run to the next. Usage: python chat.py [FOLDER]"""

import sys
from datetime import date
from pathlib import Path

from archive import Archive
from assistant import Assistant
from models import connect


def run(input_stream, output_stream, model, folder, today):
    """Chat until an empty line or the end of the input. Calling `today` gives the date."""

    def show(text):
        print(text, end="", file=output_stream, flush=True)

    archive = Archive(folder)
    assistant = Assistant(model, archive, today)
    while True:
        show("You: ")
        text = input_stream.readline().strip()
        if not text:
            break
        if text == "/days":
            show("Days: " + ", ".join(archive.days()))
        else:
            show("Assistant: ")
            try:
                assistant.ask(text, show)
            except Exception as error:
                show(f"[Error: {error}]")
        show("\n")


def main(arguments):
    if len(arguments) > 1:
        sys.exit(__doc__)
    [folder] = arguments or [Path.home() / "assistant-sessions"]
    model = connect()
    print(f"Model: {model.name}. Memory: {folder}")
    run(sys.stdin, sys.stdout, model, folder, date.today)


if __name__ == "__main__":
    main(sys.argv[1:])
