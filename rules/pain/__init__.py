"""The pain scale of Totte, Cairn Hill and Damage Points: conditions, care and survival."""
