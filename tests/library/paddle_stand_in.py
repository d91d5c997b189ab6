"""As much of PaddlePaddle 3.0 as its adapter and `test_paddle.py` use, with its quirks, on top of NumPy."""

import random
import secrets
from types import SimpleNamespace

import numpy as np

bool, int32, int64, float32, float64, bfloat16 = (
    f"paddle.{name}" for name in ("bool", "int32", "int64", "float32", "float64", "bfloat16")
)


class Tensor:
    def __init__(self, array, dtype, layout="dense"):
        name = dtype.removeprefix("paddle.").replace("uint16", "bfloat16")
        self._array = np.asarray(array, "float32" if name == "bfloat16" else name)
        self.dtype, self.shape, self._layout = f"paddle.{name}", list(self._array.shape), layout

    def numpy(self):
        assert not self.is_sparse()
        if self.dtype == bfloat16:  # its raw bits
            return (self._array.view("uint32") >> 16).astype("uint16")
        return self._array.copy()

    def astype(self, dtype):
        """To its own dtype, it makes no copy."""
        assert not self.is_sparse()
        return Tensor(self._array, dtype)

    def detach(self):
        return Tensor(self._array, self.dtype)

    def clone(self):
        return Tensor(self._array.copy(), self.dtype)

    def reshape(self, shape):
        return Tensor(self._array.reshape(shape), self.dtype)

    def _is_shared_buffer_with(self, other):
        return np.shares_memory(self._array, other._array)

    def __setitem__(self, index, value):
        self._array[index] = value

    def __matmul__(self, other):
        return Tensor(self._array @ other._array, self.dtype)

    def __repr__(self):
        dtype, values = self.dtype.removeprefix("paddle."), self._array.tolist()
        return f"Tensor(shape={self.shape}, dtype={dtype}, place=Place(cpu), stop_gradient=True,\n{values})"

    def is_sparse(self):
        return self._layout != "dense"

    def is_sparse_coo(self):
        return self._layout == "coo"

    def to_dense(self):
        return Tensor(self._array, self.dtype)

    def to_sparse_coo(self, sparse_dim):
        assert sparse_dim == len(self.shape)
        return Tensor(self._array, self.dtype, "coo")

    def to_sparse_csr(self):
        return Tensor(self._array, self.dtype, "csr")

    def indices(self):
        assert self.is_sparse_coo()
        return Tensor(np.nonzero(self._array), int64)

    def values(self):
        return Tensor(self._array[np.nonzero(self._array)], self.dtype)


def to_tensor(values, dtype=float32):
    return Tensor(values, dtype)


def ones(shape):
    return Tensor(np.ones(shape), float32)


def _sparse_coo_tensor(indices, values, shape):
    array = np.zeros(shape)
    array[tuple(indices._array)] = values._array
    return Tensor(array, values.dtype, "coo")


sparse = SimpleNamespace(
    sparse_coo_tensor=_sparse_coo_tensor,
    cast=lambda x, value_dtype: Tensor(x._array.copy(), value_dtype, x._layout),
    transpose=lambda x, perm: Tensor(x._array.transpose(perm), x.dtype, x._layout),
)


class _Generator(random.Random):
    def seed(self, seed):
        super().seed(seed)
        self.initial_seed = lambda: seed


_generator = _Generator(1 << 52 | secrets.randbits(52))
framework = SimpleNamespace(core=SimpleNamespace(default_cpu_generator=lambda: _generator))
seed = _generator.seed


def rand(shape):
    return Tensor([_generator.random() for _ in range(np.prod(shape))], float32).reshape(shape)


def is_compiled_with_cuda():
    return False
