"""The Bayesian models, `independent` and `exclusive`."""
