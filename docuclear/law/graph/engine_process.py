"""The script that runs the embedded engine for `embedded.py`. Arguments: the SDK's extension, and a scratch folder.

It loads the extension by its path, because importing the whole SDK would take most of its start-up.
"""

import importlib.util
import pickle
import shutil
import sys
from contextlib import suppress
from typing import Any


def serve(extension_path: str) -> None:
    """Answers each CBOR message with CBOR, or with an error's text. A database is known by its folder."""
    spec = importlib.util.spec_from_file_location("_surrealdb_ext", extension_path)
    assert spec and spec.loader
    spec.loader.exec_module(extension := importlib.util.module_from_spec(spec))
    databases: dict[str, Any] = {}
    while True:
        dropped, folder, address, message = pickle.load(sys.stdin.buffer)
        for other in dropped:
            databases.pop(other, None)
            shutil.rmtree(other, ignore_errors=True)
        answer: bytes | str = b""
        try:
            if message is None:
                del databases[folder]  # the engine releases a store's files only when its object is dropped
            else:
                if folder not in databases:
                    databases[folder] = extension.SyncEmbeddedDB(address)
                    databases[folder].connect()
                answer = databases[folder].execute(message)
        except BaseException as error:  # the engine's panics are not Exceptions
            answer = str(error) or type(error).__name__
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # the parent was killed
        serve(sys.argv[1])
    shutil.rmtree(sys.argv[2], ignore_errors=True)
