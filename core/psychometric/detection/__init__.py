"""Equal-variance signal detection: the sensitivity d′ and the criterion c of one condition."""
