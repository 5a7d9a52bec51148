"""Numbers, dice, durations and units: how they are read, checked, worked and written."""
