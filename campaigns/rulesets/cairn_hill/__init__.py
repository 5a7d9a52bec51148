"""Cairn Hill on the site."""
