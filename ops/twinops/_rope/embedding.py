"""The public function: checks, tables, then one rotation for each of q, k and v."""

from torch import Tensor

from twinops import _checks as checks
from twinops._rope import arguments, positions, tables
from twinops._rope.operands import Angles, Mode
from twinops._rope.rotation import rotate


def fused_rotary_position_embedding(
    q: Tensor,
    k: Tensor | None = None,
    v: Tensor | None = None,
    sin: Tensor | None = None,
    cos: Tensor | None = None,
    position_ids: Tensor | None = None,
    use_neox_rotary_style: bool = True,
    time_major: bool = False,
    rotary_emb_base: float = 10000.0,
) -> tuple[Tensor, Tensor | None, Tensor | None]:
    r"""Apply rotary position embedding (RoPE) to ``q``, and to ``k`` and ``v`` when they are given.

    The :math:`D` elements of each head form :math:`D / 2` pairs :math:`(lo, hi)`. Each pair is rotated
    with the rows of ``sin`` and ``cos`` for its token's position:

    .. math::

        y_{lo} &= x_{lo} \cdot cos_{lo} - x_{hi} \cdot sin_{lo} \\
        y_{hi} &= x_{hi} \cdot cos_{hi} + x_{lo} \cdot sin_{hi}

    With 2-D tables and the default options, that is

    .. math::

        out\_q[b, s, h, 2f] &= q[b, s, h, 2f] \cdot cos[s, 2f] - q[b, s, h, 2f + 1] \cdot sin[s, 2f] \\
        out\_q[b, s, h, 2f + 1] &= q[b, s, h, 2f + 1] \cdot cos[s, 2f + 1]
        + q[b, s, h, 2f] \cdot sin[s, 2f + 1]

    The tables are read element by element, so the two entries of a pair need not be equal. If either
    table is None, both are computed, and pair :math:`f` at position :math:`p` turns by the following
    angle, where :math:`base` is ``rotary_emb_base``:

    .. math::

        \theta = p \cdot base^{-2f / D}

    On CUDA with Triton installed, each Tensor takes one fused kernel forward and one backward; elsewhere,
    or if Triton fails, torch ops do the work. Gradients reach ``q``, ``k`` and ``v``, and not the tables.

    Note:
        The name ``use_neox_rotary_style`` is the reverse of common usage. True pairs neighbours,
        :math:`(2f, 2f + 1)`, which is usually called the GPT-J or interleaved style. False pairs the two
        halves, :math:`(f, f + D / 2)`, which is usually called the GPT-NeoX or rotate-half style.

    Args:
        q (Tensor): The queries, of shape ``[B, S, heads, D]``, or ``[S, B, heads, D]`` with
            ``time_major``. ``D`` must be even. The dtype is float16, bfloat16, float32 or float64; the
            16-bit types are computed in float32 and rounded once.
        k (Tensor|None, optional): The keys. They are like ``q``, but may have another number of heads.
            Default: None.
        v (Tensor|None, optional): The values, which are rotated too. They are like ``q``, but may have
            another number of heads. Default: None.
        sin (Tensor|None, optional): The table of sines, of shape ``[L, D]`` or ``[1, L, 1, D]``, with
            the dtype and device of ``q``. ``L`` must equal ``S`` without ``position_ids`` and be at
            least ``S`` with them. Default: None.
        cos (Tensor|None, optional): The table of cosines, with the shape, dtype and device of ``sin``.
            Default: None.
        position_ids (Tensor|None, optional): The position of each token: int64 or int32, of shape
            ``[B, S]``, also with ``time_major``. A position must not be negative, and must be below
            ``L`` when tables are given. None uses each token's index in its sequence. Default: None.
        use_neox_rotary_style (bool, optional): True pairs neighbouring elements; False pairs the first
            half with the second. Default: True.
        time_major (bool, optional): Whether the sequence axis comes before the batch axis.
            Default: False.
        rotary_emb_base (float, optional): The positive base of the angles, used only when the tables are
            computed. Default: 10000.0.

    Returns:
        tuple: The three rotated Tensors. An entry is None where its input is None.

        - **out_q** (Tensor) - With the shape and dtype of ``q``.
        - **out_k** (Tensor|None) - With the shape and dtype of ``k``.
        - **out_v** (Tensor|None) - With the shape and dtype of ``v``.

    Examples:
        .. code-block:: pycon

            >>> import torch
            >>> import twinops
            >>> # Two tokens. The tables leave position 0 alone and turn position 1 by a right angle.
            >>> q = torch.tensor([1.0, 2.0, 3.0, 4.0]).expand(1, 2, 1, 4)
            >>> sin = torch.tensor([[0.0] * 4, [1.0] * 4])
            >>> cos = torch.tensor([[1.0] * 4, [0.0] * 4])
            >>> rope = twinops.fused_rotary_position_embedding
            >>> out_q, out_k, out_v = rope(q, sin=sin, cos=cos)
            >>> print(out_q[0, :, 0], out_k, out_v)
            tensor([[ 1.,  2.,  3.,  4.],
                    [-2.,  1., -4.,  3.]]) None None
            >>> # False pairs 1 with 3 and 2 with 4.
            >>> print(rope(q, sin=sin, cos=cos, use_neox_rotary_style=False)[0][0, :, 0])
            tensor([[ 1.,  2.,  3.,  4.],
                    [-3., -4.,  1.,  2.]])
            >>> # With computed tables, a dot product depends only on the distance between the positions.
            >>> for positions in ([0, 3], [100, 103], [0, 1]):
            ...     first, second = rope(q, position_ids=torch.tensor([positions]))[0][0, :, 0]
            ...     print(positions, f"{first @ second:.2f}")
            [0, 3] 20.04
            [100, 103] 20.04
            [0, 1] 27.70
            >>> # Keys and values may have fewer heads than the queries.
            >>> outs = rope(torch.ones(1, 5, 4, 8), torch.ones(1, 5, 2, 8), torch.ones(1, 5, 2, 8))
            >>> print([out.shape[2] for out in outs])
            [4, 2, 2]
    """
    checks.boolean("use_neox_rotary_style", use_neox_rotary_style)
    checks.boolean("time_major", time_major)
    arguments.check_inputs(q, k, v)
    mode = Mode(interleaved=use_neox_rotary_style, time_major=time_major)
    batch, length = (q.shape[1], q.shape[0]) if time_major else q.shape[:2]
    if position_ids is not None:
        arguments.check_positions(position_ids, q, batch, length)
    if sin is None or cos is None:
        arguments.check_base(rotary_emb_base)
        base = float(rotary_emb_base)
        angles = _computed_angles(q, position_ids, base, mode)
    else:
        arguments.check_tables(sin, cos, q, length, position_ids)
        base = 0.0  # not used
        angles = _given_angles(sin, cos, position_ids)
    out_k, out_v = (None if x is None else rotate(x, angles, base, mode) for x in (k, v))
    return rotate(q, angles, base, mode), out_k, out_v


def _computed_angles(q: Tensor, position_ids: Tensor | None, base: float, mode: Mode) -> Angles | None:
    if position_ids is None:
        return None  # the operator keeps these tables from call to call
    return tables.at_positions(q, positions.checked(position_ids, rows=None), base, mode)


def _given_angles(sin: Tensor, cos: Tensor, position_ids: Tensor | None) -> Angles:
    if position_ids is not None:
        position_ids = positions.checked(position_ids, rows=sin.shape[0 if sin.dim() == 2 else 1])
    return Angles(sin.detach(), cos.detach(), position_ids)
