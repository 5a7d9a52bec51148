"""What every ruleset has: members, parties, supplies, routines, weather, plans and effects."""
