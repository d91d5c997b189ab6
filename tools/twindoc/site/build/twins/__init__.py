"""What a page shows of its twin: the link to it, and the side-by-side view."""
