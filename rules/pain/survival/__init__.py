"""Hunger, thirst, air, weather and fatigue, on the pain scale."""
