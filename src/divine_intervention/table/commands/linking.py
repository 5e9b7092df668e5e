"""Linking a campaign to a Discord channel."""
