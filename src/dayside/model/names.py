"""The reflection models by name. This needs no imports, so the command line and the workflow start quickly."""

MODELS = ("homogeneous-iso", "homogeneous-cs", "inhomogeneous-iso", "inhomogeneous-cs")
"""From the simplest to the most elaborate."""


def is_inhomogeneous(model: str) -> bool:
    return model.startswith("inhomogeneous")


def is_cornette_shanks(model: str) -> bool:
    return model.endswith("-cs")
