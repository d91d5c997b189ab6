"""`twindoc new`: drafts of the pages that are missing."""
