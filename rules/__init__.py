"""The health systems, in plain Python: no Django, no wall clock, no global random."""
