"""What `twindoc review` has stored, shown with no model."""
