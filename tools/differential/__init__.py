"""Random tables, labels and options, printed by live R and by us, and compared byte for byte."""
