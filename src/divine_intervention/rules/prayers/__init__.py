"""Prayers: a call to a god, and the debts that follow."""
