from tests.support.quick_workers import quick_workers  # noqa: F401
