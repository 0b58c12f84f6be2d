"""The text of a YAML file to nodes that know where they were written."""
