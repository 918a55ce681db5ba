"""Whether a port or a paste matches R, why not, and how to mend it."""
