"""What the rulesets on the pain scale share on the site."""
