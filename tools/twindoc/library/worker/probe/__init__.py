"""Records an example's calls, and repeats them with other arguments to try a page's claims."""
