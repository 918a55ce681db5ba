"""Tools for reading a fit of any dialect."""
