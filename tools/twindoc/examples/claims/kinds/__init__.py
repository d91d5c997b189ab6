"""One file for each kind of claim."""

from twindoc.examples.claims.claim import Claim
from twindoc.examples.claims.kinds.axis_range import AxisRange
from twindoc.examples.claims.kinds.fixed_dtype import FixedDtype
from twindoc.examples.claims.kinds.formula import Elementwise
from twindoc.examples.claims.kinds.indexing import Indexing
from twindoc.examples.claims.kinds.input_dtype import InputDtype, LayerDtype
from twindoc.examples.claims.kinds.like_input import SameDtype, SameShape
from twindoc.examples.claims.kinds.memory import SharedMemory
from twindoc.examples.claims.kinds.named_axes import NamedAxes
from twindoc.examples.claims.kinds.rank import Rank
from twindoc.examples.claims.kinds.value import ListedValue

KINDS: tuple[type[Claim], ...] = (
    InputDtype,
    LayerDtype,
    Rank,
    ListedValue,
    AxisRange,
    SameShape,
    NamedAxes,
    SameDtype,
    FixedDtype,
    SharedMemory,
    Elementwise,
    Indexing,
)
