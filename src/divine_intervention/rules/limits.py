"""Stated limits, all well above real use."""

NAME = 100
TEXT = 4_000
CHARACTERS = 500
GODS = 500
ROLLS_TOGETHER = 100
PLEAS_EACH = 10
FILE_BYTES = 20_000_000

# Lowest and highest values.
LEVEL = (1, 100)
HP = (-100_000, 100_000)
MAX_HP = (1, 100_000)
CON = (1, 100)
POINTS = (0, 1_000)
XP = (0, 1_000_000_000)
FAVOR = (0, 100)
PIETY = (0, 3)
CEREMONY = (0, 3)
TARGET = (1, 40)
