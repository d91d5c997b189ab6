"""What makes pages a reference: declarations completed from the code, links, and summaries."""
