"""Initiative, attacks and defenses."""
