"""Scripts for working on Tumble. They are not part of the installed package."""
