import re
import runpy
from pathlib import Path

from grader.browser.wording import FOR_THE_PAGE

ROOT = Path(__file__).parents[2]


def test_no_verdict_in_the_page_names_a_command():
    messages_in = runpy.run_path(str(ROOT / "scripts/messages.py"))["python_messages"]
    files = [*ROOT.glob("grader/core/checks/*.py"), *ROOT.glob("grader/core/game/*.py")]
    messages = {each for path in files for each in messages_in(path.read_text(encoding="utf-8"))}
    command = re.compile(r"bugkata (check|debug|hint|locate|progress export|reset|run|start|trace)")
    assert set(filter(command.search, messages)) == FOR_THE_PAGE.keys()
    assert not any(map(command.search, FOR_THE_PAGE.values()))
