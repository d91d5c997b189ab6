"""Markdown with positions: CommonMark with tables and maths, and what MyST and MkDocs add to it."""
