"""Text to paste into a forum."""
