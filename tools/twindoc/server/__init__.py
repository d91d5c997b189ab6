"""The language server. `protocol` talks to the editor; `live_linter` does the work, on one thread."""
