"""Other dtypes for the inputs of a call, within what the page allows."""

from __future__ import annotations

from collections.abc import Iterator

from twindoc.examples.claims.probing.calls import Call, Probe
from twindoc.examples.claims.probing.changes import cast, of_same_dtype
from twindoc.examples.claims.reading.dtypes import claimed_dtypes
from twindoc.examples.claims.reading.page import Page
from twindoc.examples.claims.reading.plain import pattern

_ANY = pattern(r"类型(?:不限|任意)|任[意何]的?(?:数据)?类型|\bany (?:shape (?:and|or) )?(?:dtype|data type)")
_COMMON = ["float32", "float64", "int32", "int64", "bool"]


def allowed_dtypes(page: Page, call: Call, argument: str) -> list[str]:
    """Empty if the page does not say."""
    texts = [each.text.text for each in page.about(argument, call)]
    listed = [dtype for text in texts for dtype, _ in claimed_dtypes(text)]
    return listed or (_COMMON if any(map(_ANY.search, texts)) else [])


def recast(call: Call, argument: str, dtypes: list[str]) -> Iterator[Probe]:
    """The inputs that match the argument are cast with it, so that none promotes another."""
    for dtype in dtypes:
        if dtype != call.tensors[argument].dtype:
            yield Probe(call, [cast(call.arguments, of_same_dtype(call, argument), dtype)])
