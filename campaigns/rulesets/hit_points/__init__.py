"""Hit Points on the site."""
