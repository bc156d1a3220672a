"""The one family of errors. Each message names the cause and, where there is one, the fix."""

from datetime import datetime


class DocuClearError(Exception):
    """Something that a user can understand and act on."""


class InputError(DocuClearError):
    """An argument or a file that a user supplied is wrong."""


class UnreadableError(InputError):
    """The bytes are not a whole document in a form that a reader knows."""


class FetchError(DocuClearError):
    """The publisher did not hand over the document."""

    def __init__(
        self, message: str, http_status: int | None = None, *, blocked: bool = False, not_before: datetime | None = None
    ) -> None:
        super().__init__(message)
        self.http_status = http_status
        self.blocked = blocked  # the publisher will not serve a script, as opposed to being unable to
        self.not_before = not_before  # when it asked to be tried again


class StoreError(DocuClearError):
    """Stored data is missing or damaged."""


def describe_error(error: BaseException) -> str:
    """One line. An error from outside this family is named too, as its message alone may say little."""
    message = " ".join(str(error).split())
    return message if isinstance(error, DocuClearError | OSError) else f"{type(error).__name__}: {message}"
