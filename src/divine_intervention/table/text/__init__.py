"""What has happened, in words that a seat may hear."""
