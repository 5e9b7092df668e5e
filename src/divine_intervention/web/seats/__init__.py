"""Who a request is from, and how a browser gets a seat."""
