"""Who a connection is, who is here, and how they are rated."""
