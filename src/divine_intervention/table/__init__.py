"""The table: commands, the one transaction, seats, views and sentences."""
