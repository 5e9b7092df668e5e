"""Points: rerolls and stabilisation, paid for in XP."""
