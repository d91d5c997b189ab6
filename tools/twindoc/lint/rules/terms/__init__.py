"""Words, against the glossary."""
