"""The public functions: any input -> Source -> dialect."""
