import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from tests.formats.replays import toollib


@pytest.fixture(scope="module")
def worker():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        yield worker


@pytest.fixture(scope="module")
def judge(worker):
    return lambda data: worker.submit(toollib.judge, data).result()
