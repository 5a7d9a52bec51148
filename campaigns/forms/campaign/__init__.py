"""A campaign as a whole, and its settings."""
