from grader.core.checks.suite import Suite

CHECKS = {"test_it.py": b"def test_it(rng): print(rng.random())\n"}
LARGE = {"plums.py": b"plums = 1\n" * 300, "empty.py": b"# nothing\n"}


def test_a_file_that_was_scanned_before_gives_the_same_seed(runner):
    def drawn(files, starter):
        return runner.run(Suite(CHECKS, 2, [], [], starter=starter), files).checks[0].output

    assert drawn(LARGE, {}) == drawn(LARGE, LARGE) == drawn(LARGE, LARGE)
    other = LARGE | {"plums.py": b"plums = 2\n" * 300}
    assert drawn(other, other) != drawn(LARGE, LARGE)
