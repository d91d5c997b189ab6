"""Translation with no model: sentences that the project has translated before, and set phrases."""
