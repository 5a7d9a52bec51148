"""Alerts: the facts that they store, how each is found, and their wording for one viewer."""
