"""Fights: the GM's screen, foes, attacks and the end."""
