import pytest

from grader.core.checks.submission import MOST_FILE_BYTES, accept

STARTER = {"stall.py": b"x = 1"}


@pytest.mark.parametrize(
    ("code", "name", "is_taken"),
    [
        ("import os, \\\n    sums", "sums.py", True),
        ("x = 1  # import sums", "sums.py", False),
        ("open(f'{here}/tax.txt')", "tax.txt", True),
        ("open('old-tax.txt')", "tax.txt", False),
        ("x = 1  # see 'report.pdf'", "report.pdf", False),
    ],
)
def test_a_new_file_counts_only_if_the_code_uses_it(code, name, is_taken):
    assert (name in accept(STARTER, {"stall.py": code.encode(), name: b""}).files) == is_taken


def test_a_large_log_fails_no_answer():
    offered = {"stall.py": b"LOG = 'run.log'", "run.log": bytes(MOST_FILE_BYTES + 1)}
    submission = accept(STARTER, offered)
    assert (submission.error, list(submission.files)) == (None, ["stall.py"])
    assert "run.log was left out" in submission.notes[0]
