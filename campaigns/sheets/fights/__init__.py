"""Fights: the fighters, their attacks, and what is left afterwards."""
