"""Asks a model, runs the tools that it calls for, and keeps the history up to date."""

from dataclasses import dataclass


@dataclass
class Signature:
    """The job that a predictor does."""

    task: str
    answer_with: str

    def prompt(self):
        return f"{self.task} Answer with {self.answer_with}."


class Predictor:
    def __init__(self, signature, model, tools=()):
        self.signature = signature
        self.model = model
        self.tools = dict(tools)

    def __call__(self, question, history=None):
        """Return the answer."""
        turn = [{"role": "user", "content": question}]
        self._converse(turn, history)
        self._record(turn, history)
        return turn[-1]["content"]

    async def acall(self, question, history=None):
        """Return the answer, letting other work go on while the model thinks."""
        turn = [{"role": "user", "content": question}]
        await self._aconverse(turn, history)
        self._record(turn, history)
        return turn[-1]["content"]

    def stream(self, question, history=None):
        """Yield the model's text piece by piece."""
        turn = [{"role": "user", "content": question}]
        yield from self._stream_converse(turn, history)
        self._record(turn, history)

    def _converse(self, turn, history):
        while turn[-1]["role"] != "assistant":
            turn.append(self.model.complete(self._request(turn, history)))
            self._run_tools(turn)

    async def _aconverse(self, turn, history):
        while turn[-1]["role"] != "assistant":
            turn.append(await self.model.acomplete(self._request(turn, history)))
            self._run_tools(turn)

    def _stream_converse(self, turn, history):
        while turn[-1]["role"] != "assistant":
            pieces = self.model.stream(self._request(turn, history))
            reply = {"role": "assistant", "content": ""}
            turn.append(reply)
            for piece in pieces:
                if isinstance(piece, str):
                    reply["content"] += piece
                    yield piece
                else:
                    reply.setdefault("tool_calls", []).append(piece)
            self._run_tools(turn)

    def _request(self, turn, history):
        past = history.without_prompt() if history else []
        return [{"role": "system", "content": self.signature.prompt()}, *past, *turn]

    def _run_tools(self, turn):
        for call in turn[-1].get("tool_calls", []):
            result = self.tools[call["name"]](**call["arguments"])
            turn.append({"role": "tool", "content": str(result), "tool_call_id": call["id"]})

    def _record(self, turn, history):
        if history is not None:
            history.set_system_message(self.signature.prompt())
            history.messages.extend(turn)
