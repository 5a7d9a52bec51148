"""The page on which a GM sets a campaign's webhooks. Like any page, a way in."""
