import pytest

from twindoc.examples.claims.probing.snippet import _code
from twindoc.library.worker.adapters import adapter_for
from twindoc.library.worker.values import Kept, Tensor


@pytest.mark.parametrize("name", ["numpy", "torch"])
def test_a_tensor_is_read_and_cast(name):
    tensor = pytest.importorskip(name).asarray([[1.5, 2.0]])
    adapter = adapter_for(tensor)
    whole = adapter.cast(tensor, "int32")
    assert (adapter.name, adapter.shape(whole), adapter.dtype(whole)) == (name, [1, 2], "int32")
    assert adapter.values(whole) == [[1, 2]]
    adapter.cast(tensor, adapter.dtype(tensor))[0, 0] = 9
    assert adapter.values(tensor) == [[1.5, 2.0]]


def test_a_list_is_no_tensor():
    assert adapter_for([1.0]) is None


def test_a_counter_example_casts_a_sparse_tensor_as_the_worker_does():
    tensor = Tensor("paddle", (3,), "int32", kept=Kept(0, "x"), is_dense=False)
    assert _code(tensor) == "paddle.sparse.cast(x, value_dtype='int32')"
