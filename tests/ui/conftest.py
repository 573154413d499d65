from tests.timing import hold_back, wait  # noqa: F401
