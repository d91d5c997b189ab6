"""What pages say, tried on the code."""
