"""What players ask for."""
