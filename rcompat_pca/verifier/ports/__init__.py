"""Comparing a port with a reference: reading both sides, matching cells, and naming the causes."""
