"""From files to a `Dataset`: read, resolve time, split, normalise, mask, bin, clip.

`sources.read_photometry` runs the first three stages, and `prepare.prepare_dataset` the rest.
"""
