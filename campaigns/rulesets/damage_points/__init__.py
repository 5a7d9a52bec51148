"""Damage Points on the site."""
