"""Which pages the site has, those that are generated, and the links between them."""
