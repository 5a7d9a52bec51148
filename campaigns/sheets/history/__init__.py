"""The log, and corrections to it."""
