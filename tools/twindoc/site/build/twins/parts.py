"""A written page, taken apart to be set beside its twin. Plain data, which goes between processes."""

from dataclasses import dataclass

from twindoc.alignment.blocks import Unit


@dataclass(eq=False, kw_only=True)
class Part(Unit):
    number: int  # its place among the page's parts, which its element has as `data-part`
    html: str
    section_number: int


def twin_script(page: str) -> str:
    """Where a page finds what it needs of its twin."""
    return f"_twins/{page}.js"
