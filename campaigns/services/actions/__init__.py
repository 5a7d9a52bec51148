"""Entering actions."""
