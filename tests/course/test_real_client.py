"""The chat solutions run as programs, with the real `anthropic` client and a stand-in server."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from grader.core.lessons.course import bundled

TRACK = bundled("exercises") / "conversation-memory"
AGENT_LOOP = TRACK / "02-agent-loop" / "solution" / "agent_loop.py"
CAPSTONE = TRACK / "12-assistant-with-memory" / "solution" / "chat.py"
KEY, MODEL = "stand-in-key", "stand-in-model"
# The client does not retry a 400, so each line typed makes exactly one request.
REFUSAL = 400, {"type": "error", "error": {"type": "invalid_request_error", "message": "gull"}}

# Each of pytest's workers would compile the client for itself.
pytestmark = pytest.mark.xdist_group("real-client")


def user(content):
    return {"role": "user", "content": content}


def turn(question, answer):
    return [user(question), {"role": "assistant", "content": answer}]


def reply(*parts, stop_reason="end_turn"):
    """Each part is a text, or a block that calls a tool."""
    return 200, {
        "id": "msg_stand_in",
        "type": "message",
        "role": "assistant",
        "model": MODEL,
        "content": [
            {"type": "text", "text": each} if isinstance(each, str) else each for each in parts
        ],
        "stop_reason": stop_reason,
        "stop_sequence": None,
        "usage": {"input_tokens": 1, "output_tokens": 1},
    }


def event_stream(message):
    """A message as server-sent events. With no stop reason, it breaks off after its text."""
    events = [{"type": "message_start", "message": message | {"content": [], "stop_reason": None}}]
    for index, block in enumerate(message["content"]):
        if block["type"] == "text":
            start, deltas = block | {"text": ""}, [{"type": "text_delta", "text": block["text"]}]
        else:
            start, pieces = block | {"input": {}}, json.dumps(block["input"]).partition(":")
            deltas = [{"type": "input_json_delta", "partial_json": piece} for piece in pieces]
        events += [
            {"type": "content_block_start", "index": index, "content_block": start},
            *({"type": "content_block_delta", "index": index, "delta": each} for each in deltas),
            {"type": "content_block_stop", "index": index},
        ]
    if message["stop_reason"]:
        delta = {"stop_reason": message["stop_reason"], "stop_sequence": None}
        events += [
            {"type": "message_delta", "delta": delta, "usage": {"output_tokens": 1}},
            {"type": "message_stop"},
        ]
    return "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)


class StandIn(BaseHTTPRequestHandler):
    """Records each request, and answers with the next item of the server's script."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(
            SimpleNamespace(path=self.path, headers=self.headers, body=body)
        )
        status, answer = self.server.script.pop(0) if self.server.script else REFUSAL
        if status == 200 and body.get("stream"):
            kind, data = "text/event-stream", event_stream(answer).encode()
        else:
            kind, data = "application/json", json.dumps(answer).encode()
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), StandIn) as server:
        server.requests, server.script = [], []
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.shutdown()
        thread.join()


@pytest.fixture
def program(server, tmp_path):
    """Runs a script to its end, with a home of its own and no server but the stand-in."""

    def run(script, typed, *arguments, key=KEY, package=True):
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.upper().startswith("ANTHROPIC_") and not name.upper().endswith("_PROXY")
        }
        environment |= {
            "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{server.server_port}",
            "ANTHROPIC_MODEL": MODEL,
            # With no variable at all, macOS and Windows fall back on the system's proxy.
            "NO_PROXY": "*",
            "HOME": str(tmp_path),
            "USERPROFILE": str(tmp_path),
            "PYTHONUTF8": "1",
            # Compiling the client takes seconds, so its bytecode is kept, outside the course.
            "PYTHONPYCACHEPREFIX": str(tmp_path.parent / "bytecode"),
        }
        if key:
            environment["ANTHROPIC_API_KEY"] = key
        if not package:
            (tmp_path / "anthropic.py").write_text("raise ImportError")
            environment["PYTHONPATH"] = str(tmp_path)
        result = subprocess.run(
            [sys.executable, script, *arguments],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            env=environment,
            cwd=tmp_path,
            timeout=120,
        )
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    return run


def conversations(server):
    """The messages of each request, all of which must be well-formed calls by the real client."""
    for request in server.requests:
        assert request.path == "/v1/messages"
        assert request.headers["User-Agent"].startswith(("Anthropic/Py", "AsyncAnthropic/Py"))
        # Which header carries the key depends on the version of the client.
        key = request.headers["X-Api-Key"] or request.headers["Authorization"]
        assert key in (KEY, f"Bearer {KEY}")
        assert (request.body["model"], request.body["max_tokens"]) == (MODEL, 1024)
    return [request.body["messages"] for request in server.requests]


def archived(folder):
    """Every stored message: a test that runs over midnight leaves two files."""
    return [
        message for path in sorted(folder.iterdir()) for message in json.loads(path.read_bytes())
    ]


def test_the_agent_loop_resends_completed_turns_and_no_others(program, server):
    server.script += [reply("Hello, ", "Zoé!"), REFUSAL, reply(), reply("Zoé.")]
    screen = program(AGENT_LOOP, "I am Zoé.\nRefused?\nSilent?\nWho am I?\n\nNever sent.\n")
    first = turn("I am Zoé.", "Hello, Zoé!")
    assert conversations(server) == [
        [user("I am Zoé.")],
        [*first, user("Refused?")],
        [*first, user("Silent?")],
        [*first, user("Who am I?")],
    ]
    assert screen.startswith("You: Assistant: Hello, Zoé!\nYou: Error: ")
    assert screen.endswith("You: Error: the model sent no text\nYou: Assistant: Zoé.\nYou: ")


def test_the_capstone_remembers_across_restarts(program, server, tmp_path):
    server.script += [reply("Hello, ", "Zoé!"), REFUSAL, reply(), reply("At noon."), reply("Zoé.")]
    before = program(CAPSTONE, "I am Zoé.\nRefused?\nSilent?\nHigh tide?\n", "memory")
    after = program(CAPSTONE, "Who am I?\n", "memory")
    first, second = turn("I am Zoé.", "Hello, Zoé!"), turn("High tide?", "At noon.")
    assert conversations(server) == [
        [user("I am Zoé.")],
        [*first, user("Refused?")],
        [*first, user("Silent?")],
        [*first, user("High tide?")],
        [*first, *second, user("Who am I?")],
    ]
    assert all("lighthouse" in request.body["system"] for request in server.requests)
    assert before.count("You: Assistant: [Error: ") == 2
    assert after == f"Model: {MODEL}. Memory: memory\nYou: Assistant: Zoé.\nYou: "
    assert archived(tmp_path / "memory") == [*first, *second, *turn("Who am I?", "Zoé.")]


def test_the_capstone_forgets_a_stream_that_breaks_off(program, server, tmp_path):
    server.script += [reply("It is safe", stop_reason=None), reply("At low water.")]
    screen = program(CAPSTONE, "Can I cross?\nWhen?\n", "memory")
    assert "Assistant: It is safe[Error: the reply was cut off]\n" in screen
    assert conversations(server) == [[user("Can I cross?")], [user("When?")]]
    assert archived(tmp_path / "memory") == turn("When?", "At low water.")


def test_the_capstone_sends_recent_turns_and_keeps_them_all(program, server, tmp_path):
    old, recent = turn("Tell me all.", "a" * 16_000), turn("Fog?", "Thick.")
    folder = tmp_path / "memory"
    folder.mkdir()
    (folder / "2001-01-01.json").write_text(json.dumps(old))
    (folder / "2001-01-02.json").write_text(json.dumps(recent))
    server.script.append(reply("Gone."))
    program(CAPSTONE, "And now?\n", folder)
    assert conversations(server) == [[*recent, user("And now?")]]
    assert (
        server.requests[0]
        .body["system"]
        .endswith(f"Previous conversation:\nUser: Tell me all.\nAssistant: {'a' * 299}…")
    )
    assert archived(folder) == [*old, *recent, *turn("And now?", "Gone.")]


def test_the_capstone_keeps_tool_calls_with_their_results(program, server, tmp_path):
    calls = [
        {"type": "tool_use", "id": f"c{days}", "name": "high_tides", "input": {"days_ahead": days}}
        for days in (1, 90)
    ]
    server.script += [reply("Looking. ", *calls, stop_reason="tool_use"), reply("Soon.")]
    screen = program(CAPSTONE, "Tides?\n", "memory")
    server.script.append(reply("De rien."))
    program(CAPSTONE, "Merci.\n", "memory", "--language", "fr_CA")
    _, during, after = conversations(server)
    assert "Assistant: Looking. [high_tides] [high_tides] Soon.\n" in screen
    assert during[1]["content"] == [{"type": "text", "text": "Looking. "}, *calls]
    outcomes = [(each["tool_use_id"], each["is_error"]) for each in during[2]["content"]]
    assert outcomes == [("c1", False), ("c90", True)]
    assert after == [*during, {"role": "assistant", "content": "Soon."}, user("Merci.")]
    assert [tool["name"] for tool in server.requests[0].body["tools"]] == ["high_tides"]
    assert server.requests[2].body["system"].endswith("Réponds en français.")


def test_the_capstone_branches_and_compares_on_a_real_event_loop(program, server, tmp_path):
    server.script += [reply("Thick."), reply("Stay."), *[reply("Too ", "risky.")] * 3, reply("Ok.")]
    typed = "Fog?\n/branch\nResign?\n/back\n/compare Row? | Swim?\n/compare Fly?\nTea?\n"
    screen = program(CAPSTONE, typed, "memory")
    first, sent = turn("Fog?", "Thick."), conversations(server)
    assert [messages[:-1] for messages in sent] == [[], *[first] * 5]
    assert sorted(messages[-1]["content"] for messages in sent[2:4]) == ["Row?", "Swim?"]
    assert "You: Row? -> Too risky.\nSwim? -> Too risky.\nYou: Fly? -> Too risky.\n" in screen
    assert archived(tmp_path / "memory") == [*first, *turn("Tea?", "Ok.")]


@pytest.mark.parametrize(
    "lack",
    [pytest.param({"key": None}, id="key"), pytest.param({"package": False}, id="package")],
)
def test_the_capstone_remembers_offline(program, server, tmp_path, lack):
    before = program(CAPSTONE, "Who am I?\nMy name is Odile.\n", **lack)
    after = program(CAPSTONE, "Who am I?\n", **lack)
    assert before.startswith("Model: scripted (offline).")
    assert "I do not know you yet." in before
    assert after.endswith("You: Assistant: Your name is Odile.\nYou: ")
    assert len(archived(tmp_path / "assistant-sessions")) == 6
    assert server.requests == []
