"""The actor: the person or program in whose name a write is recorded."""

import getpass
import os

from docuclear.base.errors import InputError

DAEMON = "dagster"  # work that a schedule, a sensor or Dagster's UI started
_LONGEST = 254  # as an e-mail address


def login_name() -> str:
    """Under `sudo`, that of the person, not of the service's account."""
    try:
        return os.environ.get("SUDO_USER") or getpass.getuser()
    except (KeyError, OSError):  # a container may run as a user who has no name
        return f"uid {os.getuid()}"


def checked_actor(actor: str) -> str:
    name = actor.strip()
    if not name or len(name) > _LONGEST or not name.isprintable():
        raise InputError(f"The actor's name must be one line of 1 to {_LONGEST} characters.")
    return name
