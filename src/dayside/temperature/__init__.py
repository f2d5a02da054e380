"""Dayside effective temperatures from eclipse depths (Pass et al. 2019)."""
