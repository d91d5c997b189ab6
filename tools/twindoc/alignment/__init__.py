"""Which blocks and sentences of the two languages say the same."""
