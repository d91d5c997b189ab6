"""From the text of a page to the sentences that may make a claim."""
