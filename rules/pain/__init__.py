"""The pain scale, which Totte, Cairn Hill and Damage Points share: conditions, care and survival."""
