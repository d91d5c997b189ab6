"""Text and places in it. Nothing here touches a file."""
