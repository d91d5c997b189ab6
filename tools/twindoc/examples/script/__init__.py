"""From an example's lines to steps."""
