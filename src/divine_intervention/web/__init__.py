"""The live table: a GM's screen and every player's phone."""
