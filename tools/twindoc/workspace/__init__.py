"""One object that answers for the project, so that the commands and the build cannot disagree."""
