"""What the reference says of an object. The English page and the Chinese draft both start from here."""
