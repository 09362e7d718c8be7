"""The HTTP server: routes, seats and storage. It knows a game only through its umpire."""
