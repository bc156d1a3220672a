"""The home that a use case works on, and the default actor."""

from docuclear.home.actors import login_name
from docuclear.home.folder import Home

__all__ = ["Home", "login_name"]
