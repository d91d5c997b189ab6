"""From names and paths to examples."""
