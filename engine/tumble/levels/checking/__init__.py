"""Checks nodes against types, and words the faults."""
