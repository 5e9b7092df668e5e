"""Listening on the network, and what holds for every request."""
