"""Results as CSV, Parquet and JSON files, at full precision."""
