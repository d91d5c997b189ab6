"""Sphinx's configuration, for both languages. `twindoc build` sets `language`."""

project = "twindoc"
extensions = ["twindoc"]
html_theme = "twindoc"
