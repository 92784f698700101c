"""Where `fabeval evaluate` has its run: in this installation, or on a team's server."""
