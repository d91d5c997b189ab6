"""reST with positions: docutils parses, and every piece of text keeps its place in the source."""
