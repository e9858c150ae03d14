from tests.support.quick_workers import quick_workers, real_workers  # noqa: F401
