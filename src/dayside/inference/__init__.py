"""Priors, noise, likelihoods, sampling and model comparison."""
