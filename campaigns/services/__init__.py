"""Every write: lock, check the member, run the rules, store."""
