import pytest
import torch

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")


@pytest.fixture(scope="session", params=["cpu", pytest.param("cuda", marks=needs_gpu)])
def device(request):
    return request.param


@pytest.fixture(autouse=True)
def _seeded_and_single_threaded():
    threads = torch.get_num_threads()
    torch.set_num_threads(1)  # the tensors are tiny, and idle threads spin
    torch.manual_seed(0)
    yield
    torch.set_num_threads(threads)
