"""The rules of the game. Pure: no I/O, clock or global randomness."""
