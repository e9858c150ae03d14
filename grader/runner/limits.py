"""What a learner's code may use, beside the CPU time that its lesson sets."""

MEMORY_BYTES = 512 * 1024 * 1024
PRINTED_BYTES = 2_000_000
"""A check that prints more is stopped."""
KEPT_OUTPUT_BYTES = 8_000
"""Of what a check prints, the report keeps this much: the start and the end."""
WRITTEN_FILE_BYTES = 256 * 1024 * 1024


def waiting_seconds(timeout: float) -> float:
    """How long a check may sleep or block. Time spent queueing for a CPU does not count."""
    return max(2 * timeout, timeout + 3)
