"""R's printing: numbers, labels, vectors, matrices, calls and tables."""
