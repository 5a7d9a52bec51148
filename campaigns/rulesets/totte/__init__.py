"""Totte on the site."""
