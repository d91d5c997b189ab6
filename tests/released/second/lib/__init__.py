def half(x):
    """Halves a number.

    Args:
        x (int): The number.

    Examples:
        >>> from lib import half
        >>> half(4)
        3

        An odd number is rounded down:

        >>> half(5)
        2
    """
    return x // 2
