"""The mechanics that games share, one to a file, with each component beside its system."""
