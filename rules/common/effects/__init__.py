"""Effects: anything with a name and a clock of its own, and how one spreads."""
