"""Pages that are not reST: Markdown and notebooks."""
