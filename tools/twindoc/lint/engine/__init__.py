"""What a rule is and may look at, and the engine that runs rules and applies their fixes."""
