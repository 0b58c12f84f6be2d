"""The World, which joins the packages below it; the order of a tick; levels and saved state."""
