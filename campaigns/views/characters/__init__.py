"""Characters and their parties."""
