from copy import deepcopy


class Pause:
    """Suspends a coroutine once, as waiting for the network would."""

    def __await__(self):
        yield


class Model:
    """Plays replies in order. Each is a list of pieces: text, a tool call, or an error."""

    def __init__(self, *replies):
        self.replies = list(replies)
        self.requests = []

    def stream(self, messages):
        self.requests.append(deepcopy(messages))
        for piece in self.replies.pop(0):
            if isinstance(piece, Exception):
                raise piece
            yield piece

    def complete(self, messages):
        pieces = list(self.stream(messages))
        text = "".join(piece for piece in pieces if isinstance(piece, str))
        calls = [piece for piece in pieces if isinstance(piece, dict)]
        return {"role": "assistant", "content": text, **({"tool_calls": calls} if calls else {})}

    async def acomplete(self, messages):
        await Pause()
        return self.complete(messages)


def plain(predictor, question, **options):
    return predictor(question, **options)


def streamed(predictor, question, **options):
    return "".join(predictor.stream(question, **options))


def asynchronous(predictor, question, **options):
    coroutine = predictor.acall(question, **options)
    try:
        while True:
            coroutine.send(None)
    except StopIteration as finished:
        return finished.value
