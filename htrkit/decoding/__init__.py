"""From log-probabilities to symbols."""
