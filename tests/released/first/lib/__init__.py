"""A library to document."""


def scale(x, factor=2):
    """Multiplies by a factor. It keeps the sign.

    .. math:: y = f x

    Shape:
        - x: any.

    Args:
        x (int): The input.
        factor (int, optional): The factor. Default: 2.

    Returns:
        int: The product.

    Examples:
        >>> lib.scale(3)
        6
    """
    return x * factor


def total(*values, **options):
    """Adds up.

    Args:
        *values (int): The terms.
        **options (dict, optional): Not used.

    Returns:
        int: The sum.

    Examples:
        >>> lib.total(1, 2)
        3
    """
    return sum(values)


def helper():
    """把结果加一,再返回。

    >>> lib.helper()
    """
