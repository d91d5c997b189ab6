Included words.
