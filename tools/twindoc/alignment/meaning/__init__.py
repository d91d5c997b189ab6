"""Where a Chinese text and its English say different things."""
