"""Slash commands, over Discord's HTTP interactions. Like the pages and the API, a way in."""
