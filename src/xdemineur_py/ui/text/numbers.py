"""Times and dates as people read them."""

import time


def seconds(time_ms: int) -> str:
    return f"{time_ms // 1000}.{time_ms % 1000:03}"


def date(epoch_seconds: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(epoch_seconds))
