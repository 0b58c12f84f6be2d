"""Times Tumble beside its peers: `python -m tools.bench --help`."""
