import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from tests.formats.replays import toollib


@pytest.fixture(scope="module")
def judge():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        yield lambda data: worker.submit(toollib.judge, data).result()
