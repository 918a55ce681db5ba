"""Each program's conventions, checks and printouts, over the one core and the one print engine."""
