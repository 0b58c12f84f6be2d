"""`python -m tumble` is the `tumble` command."""

from tumble.cli import main

if __name__ == "__main__":
    main(prog_name="tumble")
