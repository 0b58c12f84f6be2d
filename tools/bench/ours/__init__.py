"""What is timed of Tumble, always from a YAML level and through its public calls."""
