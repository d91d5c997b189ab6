"""The linter: rules propose, and one engine reports and applies."""
