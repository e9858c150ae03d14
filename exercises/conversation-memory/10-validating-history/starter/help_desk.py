"""The ferry's help desk. It stores nothing: each request brings its own history."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, ValidationError

MAX_PAIRS = 5
MAX_QUESTION = 500
MAX_ANSWER = 2000

# BUG 1: a question may be empty
# hint: -10 xp Send a question of three spaces. What reaches the model, and which rule of
# Question should have stopped it?
# hint: -20 xp An empty string is a perfectly good str. The field is required, but that only
# means that it must be there: its length is bounded on one side alone.
# hint: -30 xp Add min_length=1 to the Field of Question, so that it holds in the history too.
Question = Annotated[str, Field(max_length=MAX_QUESTION)]
# BUG 2: the limit on answers is published but not enforced
# hint: -10 xp A long question is refused and a long answer is not. Compare how the two are
# declared.
# hint: -20 xp json_schema_extra only adds to the description that Pydantic publishes.
# Validation never reads it.
# hint: -30 xp In the Field of Answer, replace json_schema_extra with max_length=MAX_ANSWER.
Answer = Annotated[str, Field(min_length=1, json_schema_extra={"maxLength": MAX_ANSWER})]
Pair = tuple[Question, Answer]


class ChatRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    question: Question
    # BUG 3: the cap is on each pair and not on the list
    # hint: -10 xp Print ChatRequest.model_json_schema(). What does the 5 apply to?
    # hint: -20 xp A constraint belongs to the type that Annotated wraps. Here that is one
    # pair, and a pair never has more than two items.
    # hint: -30 xp Turn it inside out: Annotated[list[Pair], Field(max_length=MAX_PAIRS)].
    history: list[Annotated[Pair, Field(max_length=MAX_PAIRS)]] = []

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
