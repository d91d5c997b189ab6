"""The documented package, seen through a worker process so that twindoc never imports it."""

from twindoc.library.catalogue import Library, NotFound
from twindoc.library.description import Description, Parameter
