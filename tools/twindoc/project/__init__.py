"""Files, caches and messages: what every part stands on."""
