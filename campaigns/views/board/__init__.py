"""The board, and what loads into it."""
