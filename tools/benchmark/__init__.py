"""Us beside the peers, in one run: ratios, peak memory and the floor."""
