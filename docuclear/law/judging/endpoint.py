"""An OpenAI-compatible endpoint, local or hosted."""

import json
import logging
import os
from typing import Any, TypeVar

import httpx
import msgspec

from docuclear.base.errors import DocuClearError
from docuclear.base.hosts import is_loopback
from docuclear.home.settings import JudgeSettings

logger = logging.getLogger(__name__)

KEY_VARIABLE = "DOCUCLEAR_JUDGE_API_KEY"
MAX_REASON_LENGTH = 500
Answer = TypeVar("Answer", bound=msgspec.Struct)


class JudgeError(DocuClearError):
    """The judge gave no usable answer. The message quotes nothing that was sent or received.

    It is a clause and not a sentence, because it ends one that is stored in the change's note.
    """


class _RefusedError(JudgeError):
    """The server rejected the request as invalid."""


class Endpoint:
    """Once it cannot be reached it is not tried again, so that a dead judge costs one timeout and not hundreds."""

    def __init__(self, settings: JudgeSettings) -> None:
        self.settings = settings
        self._outage: JudgeError | None = None

    def ask(self, instructions: str, subject: object, kind: type[Answer]) -> Answer:
        """The subject goes as JSON in a message of its own, so that a page's words stay apart from ours.

        The instructions must describe the answer, since a server may enforce the schema without showing it. They must
        hold no double quotation mark: a model that echoes one ends its JSON string there.
        """
        address = f"{self.settings.url.rstrip('/')}/chat/completions"
        request = {
            "model": self.settings.model,
            "messages": [
                {"role": "system", "content": instructions},
                {"role": "user", "content": json.dumps(subject, ensure_ascii=False)},
            ],
        }
        # A small model can repeat itself until the timeout. `max_tokens` would also cut off one that thinks first.
        bounded = {"temperature": 0, "response_format": _response_format(kind, maxLength=MAX_REASON_LENGTH)}
        try:
            response = self._post(address, request | bounded)
        except _RefusedError:  # not every server takes a temperature or a length
            logger.debug("The judge refused the request. Asking again without a temperature or a length limit.")
            response = self._post(address, request | {"response_format": _response_format(kind)})
        try:
            return msgspec.json.decode(response["choices"][0]["message"]["content"], type=kind)
        except (LookupError, TypeError, ValueError) as error:
            raise JudgeError("its answer was not in the form that was asked for") from error

    def embed(self, text: str) -> list[float]:
        address = f"{(self.settings.embedding_url or self.settings.url).rstrip('/')}/embeddings"
        response = self._post(address, {"model": self.settings.embedding_model, "input": text})
        try:
            return msgspec.convert(response["data"][0]["embedding"], list[float])
        except (LookupError, TypeError, ValueError) as error:
            raise JudgeError("its answer held no embedding") from error

    def _post(self, address: str, request: dict[str, Any]) -> Any:
        if self._outage:
            raise self._outage
        key = os.environ.get(KEY_VARIABLE, "").strip()
        try:
            response = httpx.post(
                address,
                json=request,
                headers={"Authorization": f"Bearer {key}"} if key else {},
                timeout=self.settings.timeout_seconds,
                trust_env=not is_loopback(httpx.URL(address).host),
            )
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            self._outage = JudgeError(f"it could not be reached ({type(error).__name__})")
            logger.warning("The judge could not be reached, and is not tried again in this run.")
            raise self._outage from None
        if response.status_code != 200:
            hint = f": check {KEY_VARIABLE}" if response.status_code in (401, 403) else ""
            failure = _RefusedError if response.status_code in (400, 422) else JudgeError
            raise failure(f"it answered HTTP {response.status_code}{hint}")
        try:
            return response.json()
        except ValueError as error:
            raise JudgeError("its answer was not JSON") from error


def _response_format(kind: type[msgspec.Struct], **text_limits: int) -> dict[str, Any]:
    shape = msgspec.json.schema(kind)["$defs"][kind.__name__] | {"additionalProperties": False}
    for field in shape["properties"].values():
        field.update({"type": "string"} if "enum" in field else text_limits)
    return {"type": "json_schema", "json_schema": {"name": "answer", "strict": True, "schema": shape}}
