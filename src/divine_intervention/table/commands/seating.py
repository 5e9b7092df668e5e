"""Seats at the web table."""
