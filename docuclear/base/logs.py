"""Shows DocuClear's own logs on standard error, when someone asks for them."""

import logging
import os
import time

from docuclear.base.errors import InputError

# Only these: httpx and other libraries log whole addresses, which may hold a token.
_LOGGERS = ("docuclear", "docuclear_dagster", "docuclear_app")
_LEVELS = {"debug": logging.DEBUG, "info": logging.INFO, "warning": logging.WARNING}
_HANDLER_NAME = "docuclear"
ALWAYS_SHOWN = "docuclear.notice"  # the logger for a repair that was made in passing, which the user must hear of


def configure_logging(*, verbose: bool = False) -> None:
    """Logs at the level that DOCUCLEAR_LOG names, and at least at `info` if verbose. With neither, it shows nothing.

    A second call replaces what the first one set up.
    """
    name = os.environ.get("DOCUCLEAR_LOG", "").strip()
    if name and name.lower() not in _LEVELS:
        raise InputError(f"DOCUCLEAR_LOG is '{name}', which is not a log level. Set it to debug, info or warning.")
    level = _LEVELS.get(name.lower())
    if verbose:
        level = min(level or logging.INFO, logging.INFO)
    # Without any handler, Python would print warnings by itself.
    handler = logging.StreamHandler() if level else logging.NullHandler()
    handler.name = _HANDLER_NAME
    handler.formatter = logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
    handler.formatter.converter = time.gmtime
    for logger in map(logging.getLogger, _LOGGERS):
        logger.handlers = [*(other for other in logger.handlers if other.name != _HANDLER_NAME), handler]
        logger.setLevel(level or logging.NOTSET)
        logger.propagate = not level  # or a handler on the root logger would print each line again
    notices = logging.StreamHandler()
    notices.formatter = logging.Formatter("warning: %(message)s")
    logging.getLogger(ALWAYS_SHOWN).handlers = [] if level else [notices]
