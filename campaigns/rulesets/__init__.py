"""The site's side of each ruleset: a package that is named after it and found by that name.

`profile.py` declares its `PROFILE`. `forms.py` declares the GM's `FORMS`, which join those that
every ruleset has, and the players' `ASKING`. `pain` holds what those on the pain scale share.
"""
