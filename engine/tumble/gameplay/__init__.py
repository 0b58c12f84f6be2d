"""The mechanics that games share, one to a file, and the World that runs them."""
