"""Children forked from a process that has imported everything and run nothing, so that each starts at once."""

import os
import pickle
import signal
import sys
import tempfile
import time
import traceback
from contextlib import suppress


class Child:
    def __init__(self, function, *arguments):
        self._answer, self._output = tempfile.TemporaryFile(), tempfile.TemporaryFile()  # noqa: SIM115
        self.status = None
        sys.stdout.flush()
        self.pid = os.fork()
        if self.pid == 0:
            self._run(function, arguments)

    def _run(self, function, arguments):
        status = 0
        try:
            for stream in (1, 2):
                os.dup2(self._output.fileno(), stream)
            os.write(self._answer.fileno(), pickle.dumps(function(*arguments)))
        except SystemExit as stop:
            status = stop.code or 0
        except AssertionError as error:
            print(str(error) or traceback.format_exc(), flush=True)
            status = 70
        except BaseException:
            traceback.print_exc()
            status = 70
        finally:
            with suppress(OSError):
                sys.stdout.flush()
            os._exit(status)

    def has_ended(self):
        if self.status is None and (ended := os.waitpid(self.pid, os.WNOHANG))[0]:
            self.status = os.waitstatus_to_exitcode(ended[1])
        return self.status is not None

    def wait(self, seconds=600):
        """Its exit status. One that is blocked is killed."""
        deadline = time.monotonic() + seconds
        while not self.has_ended():
            if time.monotonic() > deadline:
                os.kill(self.pid, signal.SIGKILL)
            time.sleep(0.01)
        return self.status

    def kill(self):
        return self.wait(0)

    @property
    def output(self):
        self._output.seek(0)
        return self._output.read().decode(errors="replace")

    def result(self):
        assert self.wait() == 0, f"exit {self.status}: {self.output[-1500:]}"
        self._answer.seek(0)
        return pickle.loads(answer) if (answer := self._answer.read()) else None


def run_in_child(function, *arguments):
    """polars and SurrealDB start threads, which a fork would not inherit, so the parent never uses them."""
    return Child(function, *arguments).result()
