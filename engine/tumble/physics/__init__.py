"""Motion, collision and touches."""
