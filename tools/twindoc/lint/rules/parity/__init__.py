"""A Chinese page against its English twin, or the docstring.

Each finding quotes the English and says where it is. Either side may be the one to mend.
In the examples, the lines that start with `EN` are the docstring of `lib.f(x, mode="sum")`.
"""
