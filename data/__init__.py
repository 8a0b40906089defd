"""Makes the data that mindtrack-lab fits and scores on, from its public sources."""
