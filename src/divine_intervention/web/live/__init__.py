"""The campaigns that a server has open, and the streams that follow them."""
