"""One language's Sphinx application, and what it keeps from build to build."""
