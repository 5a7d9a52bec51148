"""Foes, saved attacks and blows."""
