"""Fits as R saves them in .rds and .RData files."""
