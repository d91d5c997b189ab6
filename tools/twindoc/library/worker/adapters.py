"""What differs between torch, NumPy and PaddlePaddle. No adapter imports its library until it is used."""

from __future__ import annotations

import importlib
import secrets
import sys
from abc import ABC, abstractmethod
from typing import Any

_LARGEST_CHOSEN_SEED = 2**40  # left to themselves, libraries draw theirs from 53 bits or more
_SEED_BITS = 31  # as many as every library takes

DEVICE = r"(?:cpu|(?:cuda|gpu|xpu|npu|mps)(?::\d+)?)"
ANY_DEVICE = "<device>"


class Adapter(ABC):
    name: str  # of the library's module
    # What does not matter in the output that it prints: each pattern, and what takes its place.
    incidental: tuple[tuple[str, str], ...]
    takes_dtype_names = False  # such as "float32", besides its own objects
    # How a counter-example spells things.
    constructor: str
    dtype_code = "'{}'"
    cast_code = "{}.astype({})"
    sparse_cast_code = ""  # if it differs
    sharing_code: str

    @property
    def library(self) -> Any:
        return importlib.import_module(self.name)

    def is_tensor(self, value: object) -> bool:
        return isinstance(value, self.library.Tensor)

    def is_scalar(self, tensor: Any) -> bool:
        """Is it a number that the library only dresses as a tensor?"""
        return False

    def shape(self, tensor: Any) -> list[int]:
        return [int(length) for length in tensor.shape]

    def dtype(self, tensor: Any) -> str:
        """The plain name, such as "float32"."""
        return str(tensor.dtype).rpartition(".")[2]

    def dtype_object(self, name: str) -> Any:
        return getattr(self.library, name)

    def is_dense(self, tensor: Any) -> bool:
        return True

    def as_coo(self, sparse: Any) -> Any:
        """In the coordinate format, which has `indices()` and `values()`."""
        raise NotImplementedError

    def with_values(self, sparse: Any, values: Any) -> Any:
        """A tensor of the same format and sites, with these in place of `as_coo(sparse).values()`."""
        raise NotImplementedError

    def make(self, values: list[Any], shape: list[int], dtype: str) -> Any:
        is_whole = all(isinstance(value, int) for value in values)
        wide = self.dtype_object("int64" if is_whole else "float64")
        flat = getattr(self.library, self.constructor)(values, dtype=wide)
        return self.cast(flat, dtype).reshape(shape)

    def ones(self, shape: list[int], dtype: str) -> Any:
        return self.cast(self.library.ones(shape), dtype)

    def shares_memory(self, one: Any, other: Any) -> bool:
        """By the very test that a counter-example prints."""
        names = {self.name: self.library, "one": one, "other": other}
        return bool(eval(self.sharing_code.format("one", "other"), names))

    @abstractmethod
    def values(self, tensor: Any) -> Any:
        """Nested lists of Python numbers, or one number for no axes. A sparse tensor is made dense."""

    @abstractmethod
    def cast(self, tensor: Any, dtype: str) -> Any:
        """A copy with that dtype, which shares neither memory nor gradients with the original."""

    @abstractmethod
    def seed(self, seed: int) -> None: ...

    @abstractmethod
    def has_own_seed(self) -> bool:
        """Has it drawn a seed by itself, which nobody has replaced since?"""

    def reseed(self) -> None:
        """So that a fork draws other numbers than its siblings. A seed that the package has chosen stays."""
        if self.has_own_seed():
            self.seed(secrets.randbits(_SEED_BITS))

    def has_gpu(self) -> bool:
        """This may start the driver, so never ask in a process that will fork."""
        return False

    def use_gpu(self) -> None:  # noqa: B027 - nothing to do for a library without one
        """Make new tensors on the GPU."""

    def exercise(self) -> None:  # noqa: B027
        """Hangs or raises in a fork whose parent had started the library's threads or its GPU."""


class Torch(Adapter):
    name = "torch"
    incidental = (
        (rf""",\s*device=['"]{DEVICE}['"]""", ""),
        (rf"""\bdevice\(type=['"]{DEVICE}['"](?:, index=\d+)?\)""", ANY_DEVICE),
    )
    constructor = "tensor"
    dtype_code = "torch.{}"
    cast_code = "{}.to({})"
    sharing_code = "{}.untyped_storage().data_ptr() == {}.untyped_storage().data_ptr()"

    def is_dense(self, tensor: Any) -> bool:
        return bool(tensor.layout == self.library.strided)

    def as_coo(self, sparse: Any) -> Any:
        return sparse.detach().to_sparse_coo().coalesce()

    def with_values(self, sparse: Any, values: Any) -> Any:
        coo = self.library.sparse_coo_tensor(self.as_coo(sparse).indices(), values, self.shape(sparse))
        return coo.coalesce().to_sparse(layout=sparse.layout)

    def values(self, tensor: Any) -> Any:
        return tensor.detach().to_dense().tolist()

    def cast(self, tensor: Any, dtype: str) -> Any:
        return tensor.detach().to(getattr(self.library, dtype), copy=True)

    def seed(self, seed: int) -> None:
        self.library.default_generator.manual_seed(seed)

    def has_own_seed(self) -> bool:
        return bool(self.library.initial_seed() > _LARGEST_CHOSEN_SEED)

    def has_gpu(self) -> bool:
        return bool(self.library.cuda.is_available())

    def use_gpu(self) -> None:
        self.library.set_default_device("cuda")

    def exercise(self) -> None:
        self.library.ones(1 << 18).sum()  # large enough to be shared among threads


class Paddle(Adapter):
    name = "paddle"
    _PLACE = r"\b(?:CPU|CUDA|CUDAPinned|XPU)?Place\((?:[a-z_]*:?\d*)\)"
    incidental = ((rf",\s*place=(?:{_PLACE}|CPUPlace|CUDAPinnedPlace)", ""), (_PLACE, ANY_DEVICE))
    takes_dtype_names = True
    constructor = "to_tensor"
    sparse_cast_code = "paddle.sparse.cast({}, value_dtype={})"
    sharing_code = "{}._is_shared_buffer_with({})"

    def is_dense(self, tensor: Any) -> bool:
        return not tensor.is_sparse()

    def as_coo(self, sparse: Any) -> Any:
        return sparse if sparse.is_sparse_coo() else sparse.to_sparse_coo(len(sparse.shape))

    def with_values(self, sparse: Any, values: Any) -> Any:
        coo = self.library.sparse.sparse_coo_tensor(self.as_coo(sparse).indices(), values, self.shape(sparse))
        return coo if sparse.is_sparse_coo() else coo.to_sparse_csr()

    def values(self, tensor: Any) -> Any:
        dense = tensor.to_dense() if tensor.is_sparse() else tensor
        # NumPy has no bfloat16, so PaddlePaddle would hand over the raw bits.
        return (dense.astype("float32") if self.dtype(dense) == "bfloat16" else dense).numpy().tolist()

    def cast(self, tensor: Any, dtype: str) -> Any:
        if tensor.is_sparse():
            return self.library.sparse.cast(tensor, value_dtype=dtype)
        return tensor.detach().clone().astype(dtype)

    def seed(self, seed: int) -> None:
        self.library.seed(seed)

    def has_own_seed(self) -> bool:
        return bool(self.library.framework.core.default_cpu_generator().initial_seed() > _LARGEST_CHOSEN_SEED)

    def has_gpu(self) -> bool:
        return bool(self.library.is_compiled_with_cuda() and self.library.device.cuda.device_count())

    def use_gpu(self) -> None:
        self.library.set_device("gpu")

    def exercise(self) -> None:
        square = self.library.ones([256, 256])
        square @ square


class NumPy(Adapter):
    name = "numpy"
    # An array of truth values says `dtype=bool` in old versions only.
    incidental = ((r"(?<=(?:rue|lse)\]),\s*dtype=bool\b|(?<=\]\]),\s*dtype=bool\b", ""),)
    constructor = "array"
    sharing_code = "numpy.shares_memory({}, {})"

    def is_tensor(self, value: object) -> bool:
        return isinstance(value, (self.library.ndarray, self.library.generic))

    def is_scalar(self, tensor: Any) -> bool:
        return isinstance(tensor, self.library.generic)

    def dtype_object(self, name: str) -> Any:
        return self.library.dtype(name)

    def values(self, tensor: Any) -> Any:
        return tensor.tolist()

    def cast(self, tensor: Any, dtype: str) -> Any:
        return tensor.astype(dtype)

    def seed(self, seed: int) -> None:
        self.library.random.seed(seed)

    def has_own_seed(self) -> bool:
        # Seeding drops the entropy that the generator was made from.
        return "numpy.random" in sys.modules and bool(
            self.library.random.mtrand._rand._bit_generator._seed_seq
        )


ADAPTERS = {adapter.name: adapter for adapter in (Torch(), Paddle(), NumPy())}

# A number that prints with its type, as NumPy 2's `np.int64(6)` and `np.True_` do.
TYPED_SCALAR = (
    r"\b(?:np|numpy)\.(?:(?P<truth>True|False)_"
    r"|(?P<type>(?:u?int|float|complex)\d+|str_|bytes_)\((?P<value>b?'[^'\n]*'|[^()\n]*)\))"
)


def loaded() -> list[Adapter]:
    """The adapters of the libraries that this process has imported."""
    return [adapter for name, adapter in ADAPTERS.items() if name in sys.modules]


def adapter_for(value: object) -> Adapter | None:
    """None when the value is not a tensor."""
    return next((adapter for adapter in loaded() if adapter.is_tensor(value)), None)
