"""Settings, files and messages: what every other part stands on."""
