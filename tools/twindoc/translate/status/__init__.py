"""`twindoc status` and `accept`: which translations are current."""
