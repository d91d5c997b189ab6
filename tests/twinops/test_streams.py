"""The caches on CUDA, with mocks for torch's two questions to the driver."""

from unittest import mock

import pytest
import torch

from twinops import _streams

GPU = torch.device("cuda", 0)


@pytest.fixture
def cuda():
    answers = {"current_stream": mock.Mock(), "is_current_stream_capturing": mock.Mock(return_value=False)}
    with mock.patch.multiple(torch.cuda, **answers):
        yield torch.cuda


@pytest.fixture
def table():
    return _streams.cached(lambda device, length: object())


def test_each_stream_has_its_own_entry(cuda, table):
    cuda.current_stream.side_effect = ["first", "second", "first"]
    first, second, again = (table(GPU, 3) for _ in range(3))
    assert first is again
    assert first is not second


def test_a_graph_neither_reads_nor_fills_the_cache(cuda, table):
    kept = table(GPU, 3)
    cuda.is_current_stream_capturing.return_value = True
    assert table(GPU, 3) is not kept
    captured = table(GPU, 4)
    cuda.is_current_stream_capturing.return_value = False
    assert table(GPU, 4) is not captured
