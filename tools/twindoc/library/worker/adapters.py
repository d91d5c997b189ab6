"""What differs between torch, NumPy and PaddlePaddle. No adapter imports its library until it is used."""

from __future__ import annotations

import importlib
import secrets
import sys
from abc import ABC, abstractmethod
from typing import Any

_LARGEST_CHOSEN_SEED = 2**40  # left to themselves, libraries draw theirs from 53 bits or more


class Adapter(ABC):
    name: str  # of the library's module
    # How a counter-example spells things.
    constructor: str
    dtype_code: str
    cast_code: str
    sparse_cast_code = ""  # if it differs
    sharing_code: str

    @property
    def library(self) -> Any:
        return importlib.import_module(self.name)

    def is_tensor(self, value: object) -> bool:
        return isinstance(value, self.library.Tensor)

    def shape(self, tensor: Any) -> list[int]:
        return [int(length) for length in tensor.shape]

    def dtype(self, tensor: Any) -> str:
        """The plain name, such as "float32"."""
        return str(tensor.dtype).rpartition(".")[2]

    def dtype_arguments(self, name: str) -> list[Any]:
        """The ways to pass this dtype to a function, the usual one first."""
        return [getattr(self.library, name)]

    def is_dense(self, tensor: Any) -> bool:
        return True

    def make(self, values: list[Any], shape: list[int], dtype: str) -> Any:
        return self.cast(self._from_values(values), dtype).reshape(shape)

    def ones(self, shape: list[int], dtype: str) -> Any:
        return self.cast(self.library.ones(shape), dtype)

    def _from_values(self, values: list[Any]) -> Any:
        is_whole = all(isinstance(value, int) for value in values)
        wide = self.dtype_arguments("int64" if is_whole else "float64")[0]
        return getattr(self.library, self.constructor)(values, dtype=wide)

    @abstractmethod
    def shares_memory(self, one: Any, other: Any) -> bool: ...

    @abstractmethod
    def values(self, tensor: Any) -> Any:
        """Nested lists of Python numbers, or one number for no axes. A sparse tensor is made dense."""

    @abstractmethod
    def cast(self, tensor: Any, dtype: str) -> Any:
        """A copy with that dtype, which shares neither memory nor gradients with the original."""

    @abstractmethod
    def reseed(self) -> None:
        """Lest a fork draw the same numbers as its siblings. A seed that the package has chosen stays."""

    def has_gpu(self) -> bool:
        """This may start the driver, so never ask in a process that will fork."""
        return False

    def use_gpu(self) -> None:  # noqa: B027 - nothing to do for a library without one
        """Make new tensors on the GPU."""

    def exercise(self) -> None:  # noqa: B027
        """Hangs or raises in a fork whose parent had started the library's threads or its GPU."""


class Torch(Adapter):
    name = "torch"
    constructor = "tensor"
    dtype_code = "torch.{}"
    cast_code = "{}.to({})"
    sharing_code = "{}.untyped_storage().data_ptr() == {}.untyped_storage().data_ptr()"

    def is_dense(self, tensor: Any) -> bool:
        return bool(tensor.layout == self.library.strided)

    def shares_memory(self, one: Any, other: Any) -> bool:
        return bool(one.untyped_storage().data_ptr() == other.untyped_storage().data_ptr())

    def values(self, tensor: Any) -> Any:
        return tensor.detach().to_dense().tolist()

    def cast(self, tensor: Any, dtype: str) -> Any:
        return tensor.detach().to(getattr(self.library, dtype), copy=True)

    def reseed(self) -> None:
        if self.library.initial_seed() > _LARGEST_CHOSEN_SEED:
            self.library.default_generator.seed()

    def has_gpu(self) -> bool:
        return bool(self.library.cuda.is_available())

    def use_gpu(self) -> None:
        self.library.set_default_device("cuda")

    def exercise(self) -> None:
        self.library.ones(1 << 18).sum()  # large enough to be shared among threads


class Paddle(Adapter):
    name = "paddle"
    constructor = "to_tensor"
    dtype_code = "'{}'"
    cast_code = "{}.astype({})"
    sparse_cast_code = "paddle.sparse.cast({}, value_dtype={})"
    sharing_code = "{}._is_shared_buffer_with({})"

    def is_dense(self, tensor: Any) -> bool:
        return not tensor.is_sparse()

    def shares_memory(self, one: Any, other: Any) -> bool:
        return bool(one._is_shared_buffer_with(other))

    def dtype_arguments(self, name: str) -> list[Any]:
        return [name, *super().dtype_arguments(name)]

    def values(self, tensor: Any) -> Any:
        dense = tensor.to_dense() if tensor.is_sparse() else tensor
        # NumPy has no bfloat16, so PaddlePaddle would hand over the raw bits.
        return (dense.astype("float32") if self.dtype(dense) == "bfloat16" else dense).numpy().tolist()

    def cast(self, tensor: Any, dtype: str) -> Any:
        if tensor.is_sparse():
            return self.library.sparse.cast(tensor, value_dtype=dtype)
        return tensor.detach().clone().astype(dtype)

    def reseed(self) -> None:
        if self.library.framework.core.default_cpu_generator().initial_seed() > _LARGEST_CHOSEN_SEED:
            self.library.seed(secrets.randbits(31))

    def has_gpu(self) -> bool:
        return bool(self.library.is_compiled_with_cuda() and self.library.device.cuda.device_count())

    def use_gpu(self) -> None:
        self.library.set_device("gpu")

    def exercise(self) -> None:
        square = self.library.ones([256, 256])
        square @ square


class NumPy(Adapter):
    name = "numpy"
    constructor = "array"
    dtype_code = "'{}'"
    cast_code = "{}.astype({})"
    sharing_code = "numpy.shares_memory({}, {})"

    def shares_memory(self, one: Any, other: Any) -> bool:
        return bool(self.library.shares_memory(one, other))

    def is_tensor(self, value: object) -> bool:
        return isinstance(value, (self.library.ndarray, self.library.generic))

    def dtype_arguments(self, name: str) -> list[Any]:
        return [self.library.dtype(name)]

    def values(self, tensor: Any) -> Any:
        return tensor.tolist()

    def cast(self, tensor: Any, dtype: str) -> Any:
        return tensor.astype(dtype)

    def reseed(self) -> None:
        # Seeding drops the entropy that the generator was made from.
        if "numpy.random" in sys.modules and self.library.random.mtrand._rand._bit_generator._seed_seq:
            self.library.random.seed()


ADAPTERS = (Torch(), Paddle(), NumPy())


def named(name: str) -> Adapter:
    return next(adapter for adapter in ADAPTERS if adapter.name == name)


def loaded() -> list[Adapter]:
    """The adapters of the libraries that this process has imported."""
    return [adapter for adapter in ADAPTERS if adapter.name in sys.modules]


def adapter_for(value: object) -> Adapter | None:
    """None when the value is not a tensor."""
    return next((adapter for adapter in loaded() if adapter.is_tensor(value)), None)
