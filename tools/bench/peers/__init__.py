"""The scenes as a careful user of each other library would write them. These run in .venv-peers."""
