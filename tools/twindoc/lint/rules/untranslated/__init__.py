"""English that was left in Chinese text."""
