"""The language server. `protocol` talks to the editor; `session` does the work, on one thread."""
