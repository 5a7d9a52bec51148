"""Alerts, in the app and outside it."""
