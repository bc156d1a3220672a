"""Redis, Postgres, the Dagster daemon and Celery workers, on loopback, for as long as a `with` block lasts."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar

import psutil
import psycopg2
from timing import COMMAND

T = TypeVar("T")


class Services(ExitStack):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self._running: dict[str, subprocess.Popen[bytes]] = {}

    def start_redis(self) -> str:
        port, password, settings = _free_port(), secrets.token_hex(), self.folder / "redis.conf"
        settings.touch(0o600)
        settings.write_text(f'bind 127.0.0.1\nport {port}\nsave ""\nrequirepass {password}\n')
        self._start("redis", [program("redis-server"), settings])
        self.wait_for("Redis", lambda: _answers(lambda: socket.create_connection(("127.0.0.1", port))))
        return f"redis://:{password}@127.0.0.1:{port}/0"

    def start_postgres(self) -> str:
        port, password, own = _free_port(), secrets.token_hex(), self.folder / "postgres"
        own.mkdir(0o700)
        (own / "password").write_text(password)
        account: dict[str, Any] = {}
        if os.geteuid() == 0:  # Postgres refuses to run as root
            nobody = pwd.getpwnam("nobody")
            account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            self.folder.chmod(0o711)
            for path in (own, own / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)
        initdb = [program("initdb"), "-D", own / "data", "-U", "dagster", "-E", "UTF8", "--no-locale"]
        initdb += ["--auth", "password", "--pwfile", own / "password"]
        subprocess.run(initdb, cwd=own, check=True, stdout=subprocess.DEVNULL, **account)
        listening = ["-h", "127.0.0.1", "-p", str(port), "-k", ""]
        self._start("postgres", [program("postgres"), "-D", own / "data", *listening], **account)
        url = f"postgresql://dagster:{password}@127.0.0.1:{port}/postgres"
        self.wait_for("Postgres", lambda: _answers(lambda: psycopg2.connect(url)))
        return url.replace("postgresql:", "postgresql+psycopg2:")  # the driver that dagster-postgres installs

    def start_worker(self, name: str, slots: int) -> None:
        options = f"-n {name} -Q dagster -c {slots} --disable-prefetch --max-tasks-per-child 20".split()
        self._start(name, [sys.executable, "-m", "celery", "-A", "dagster_celery.app", "worker", *options])

    def start_daemon(self) -> None:
        self._start("daemon", [COMMAND, "ui", "--port", str(_free_port())])

    def name_of(self, pid: int) -> str | None:
        """The service that a process belongs to."""
        with suppress(psutil.NoSuchProcess):
            parents = {parent.pid for parent in psutil.Process(pid).parents()}
            return next((name for name, process in self._running.items() if process.pid in parents), None)
        return None

    def stop(self, name: str, how: signal.Signals = signal.SIGINT) -> None:
        """Ends a service, and then every process that it started."""
        if (process := self._running.pop(name, None)) is None or process.poll() is not None:
            return
        children = psutil.Process(process.pid).children(recursive=True)
        process.send_signal(how)
        with suppress(subprocess.TimeoutExpired):
            process.wait(15)
        for each in (process, *children):
            with suppress(psutil.NoSuchProcess):
                each.kill()
        process.wait()

    def wait_for(self, what: str, found: Callable[[], T | None], every: float = 0.5, patience: float = 1200) -> T:
        deadline = time.monotonic() + patience
        while not (result := found()):
            for name, process in self._running.items():
                if process.poll() is not None:
                    sys.exit(f"{name} stopped:\n{self._log(name).read_text()[-3000:]}")
            if time.monotonic() > deadline:
                sys.exit(f"Gave up waiting for {what}.")
            time.sleep(every)
        return result

    def _start(self, name: str, command: list[Any], **account: Any) -> None:
        with self._log(name).open("wb") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self._running[name] = subprocess.Popen(
                command, cwd=self.folder, start_new_session=True, **streams, **account
            )
        self.callback(self.stop, name)

    def _log(self, name: str) -> Path:
        return self.folder / f"{name}.log"


def program(name: str) -> str:
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = shutil.which(name) or (str(debian[-1]) if debian else None)
    return found or sys.exit(f"{name} is not on the PATH. See docs/reference/crash-tests.md for how to install it.")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def _answers(connect: Callable[[], Any]) -> bool:
    with suppress(OSError, psycopg2.OperationalError):
        connect().close()
        return True
    return False
