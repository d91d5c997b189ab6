"""Shows the site, and notices when its sources are saved."""
