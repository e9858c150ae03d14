"""The ferry's help desk. It stores nothing: each request brings its own history."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

MAX_PAIRS = 5
MAX_QUESTION = 500
MAX_ANSWER = 2000

Question = Annotated[str, Field(min_length=1, max_length=MAX_QUESTION)]
Answer = Annotated[str, Field(min_length=1, max_length=MAX_ANSWER)]
Pair = tuple[Question, Answer]


class ChatRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    question: Question
    history: Annotated[list[Pair], Field(max_length=MAX_PAIRS)] = []

    def to_messages(self):
        messages = []
        for question, answer in self.history:
            messages.append({"role": "user", "content": question})
            messages.append({"role": "assistant", "content": answer})
        return [*messages, {"role": "user", "content": self.question}]


def handle(body, model):
    """The status and the response for a JSON body. `model` turns messages into a reply."""
    try:
        request = ChatRequest.model_validate_json(body)
    except ValidationError as error:
        return 422, {"invalid": [list(problem["loc"]) for problem in error.errors()]}
    answer = model(request.to_messages()).strip()
    if not answer:
        return 502, {"error": "the model sent no text"}
    # The client will send this history back, so it has to keep to the same rules.
    history = [*request.history, (request.question, answer[:MAX_ANSWER])]
    return 200, {"answer": answer, "history": [list(pair) for pair in history[-MAX_PAIRS:]]}
