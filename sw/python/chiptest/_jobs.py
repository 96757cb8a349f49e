"""Runs long calls in a worker process.

The C library cannot abandon a job part-way, but its files appear whole or not at all. So ending
the worker stops any job at once, and whatever a device, a design or the kernel does to the worker
reaches the interpreter as an exception. A worker ends when its channel does.
"""

import contextlib
import os
import signal
import socket
import sys
import threading
import weakref
from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, Generic, ParamSpec, TypeAlias, TypeVar

from ._errors import InputError, MachineError, MismatchError, warn_caller
from ._worker import Host, receive, send

P = ParamSpec("P")
R = TypeVar("R")
Kept = TypeVar("Kept")
Listener: TypeAlias = Callable[[Any], object] | None
Progress: TypeAlias = Callable[[float], object] | None

_START = "import sys; sys.path[:] = sys.argv[1:]; from chiptest._worker import serve; serve()"


def _surroundings() -> object:
    """What a worker inherits, and a job may depend on."""
    folder = os.stat("/proc/self/cwd")
    return folder.st_dev, folder.st_ino, dict(os.environb)


def _hang_up(channel: socket.socket) -> None:
    with contextlib.suppress(OSError):
        channel.shutdown(socket.SHUT_RDWR)


def _end(channel: socket.socket, process: int) -> int | None:
    """Gives the exit code as subprocess does, unless the program has collected it already."""
    _hang_up(channel)
    channel.close()
    try:
        return os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
    except ChildProcessError:
        return None


def _misses_ctrl_c() -> bool:
    """Python interrupts only the main thread, so another's worker takes the signal itself."""
    return (
        threading.current_thread() is not threading.main_thread()
        and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    )


class _Worker:
    def __init__(self) -> None:
        if not sys.executable or getattr(sys, "frozen", False):
            raise MachineError("long calls need a Python at sys.executable")
        self.surroundings = _surroundings()
        folders = [
            folder for folder in sys.path if isinstance(folder, str) and os.path.isabs(folder)
        ]
        folders.append(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
        try:
            self.channel, far_end = socket.socketpair()
            with far_end:
                for end in self.channel, far_end:
                    end.setblocking(True)  # whatever socket.setdefaulttimeout() said
                process = os.posix_spawn(
                    sys.executable,
                    [sys.executable, "-S", "-c", _START, *folders],
                    os.environ,
                    file_actions=[(os.POSIX_SPAWN_DUP2, far_end.fileno(), 0)],
                    setsigmask=[signal.SIGINT],
                )
        except OSError as cause:
            raise MachineError(f"cannot start a worker process: {cause}") from cause
        self.end = weakref.finalize(self, _end, self.channel, process)
        _workers.add(self)

    def is_ready(self) -> bool:
        """An idle worker says nothing, so anything to read is its end."""
        try:
            self.channel.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
        except OSError as cause:
            return isinstance(cause, BlockingIOError)
        return False

    def run(self, job: Callable[[Host], R], listener: Listener) -> R:
        """Only a failure of the job itself leaves the worker running."""
        try:
            with contextlib.suppress(OSError):  # receiving will say why
                send(self.channel, (job, listener is not None, _misses_ctrl_c()))
            while (reply := self._receive())[0] in ("event", "warning"):
                if reply[0] == "warning":
                    warn_caller(reply[1])
                elif listener is not None:
                    listener(reply[1])
        except BaseException:
            self.end()
            raise
        if reply[0] == "failure":
            raise reply[1]
        result: R = reply[1]
        return result

    def _receive(self) -> Any:
        try:
            return receive(self.channel)
        except (EOFError, ConnectionError):
            code = self.end()
        if code == -signal.SIGINT:
            raise KeyboardInterrupt
        if code is not None and code < 0:
            raise MachineError(f"the worker process died: {signal.strsignal(-code)}")
        raise MachineError(f"the worker process ended without an answer, with exit status {code}")


_workers: weakref.WeakSet[_Worker] = weakref.WeakSet()
_idle: list[_Worker] = []


def _disown_workers() -> None:
    """After a fork they are still the parent's."""
    for worker in _workers:
        worker.end.detach()
        worker.channel.close()


os.register_at_fork(after_in_child=_disown_workers)


def _take_worker() -> _Worker:
    surroundings = _surroundings()
    while True:
        try:
            worker = _idle.pop()
        except IndexError:
            return _Worker()
        if worker.surroundings == surroundings and worker.is_ready():
            return worker
        worker.end()


def run(
    listener: Listener, job: Callable[Concatenate[Host, P], R], *args: P.args, **kwargs: P.kwargs
) -> R:
    """Runs a function of this package in a worker. `listener` hears what it tells its host."""
    worker = _take_worker()
    try:
        return worker.run(partial(_run_job, job, args, kwargs), listener)
    finally:
        if len(_idle) < (os.cpu_count() or 1):
            _idle.append(worker)
        else:
            worker.end()


def _run_job(job: Callable[..., R], args: Any, kwargs: Any, host: Host) -> R:
    return job(host, *args, **kwargs)


def _keep(make: Callable[..., object], args: Any, kwargs: Any, host: Host) -> None:
    host.kept = make(host, *args, **kwargs)


def _run_method(method: Callable[..., R], args: Any, kwargs: Any, host: Host) -> R:
    return method(host.kept, *args, **kwargs)


class Session(Generic[Kept]):
    """An object in a worker of its own. Calls take turns. If the worker is lost, the next call
    makes the object anew."""

    def __init__(
        self,
        name: str,
        make: Callable[Concatenate[Host, P], Kept],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        self._name = name
        self._make = partial(_keep, make, args, kwargs)
        self._closed = self._busy = False
        self._lock, self._owner = threading.RLock(), os.getpid()
        self._start()

    def _start(self) -> None:
        self._worker = _take_worker()
        try:
            self._worker.run(self._make, None)
        except BaseException:
            self._worker.end()
            raise

    def _check_open(self) -> None:
        if self._closed:
            raise InputError(f"{self._name} is closed") from None

    def run(
        self,
        listener: Listener,
        method: Callable[Concatenate[Kept, P], R],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> R:
        if self._owner != os.getpid():  # the thread that held the lock is not in this fork
            self._lock, self._owner, self._busy = threading.RLock(), os.getpid(), False
        with self._lock:
            self._check_open()
            if self._busy:
                raise InputError(f"{self._name} cannot be used from its own callback")
            try:
                self._busy = True
                if not self._worker.is_ready():
                    self._start()
                self._check_open()
                return self._worker.run(partial(_run_method, method, args, kwargs), listener)
            except (MachineError, MismatchError):
                self._worker.end()  # a backend that has failed is of no further use
                self._check_open()
                raise
            finally:
                self._busy = False
                if self._closed:
                    self._worker.end()

    def close(self) -> None:
        """A call that is running raises InputError."""
        self._closed = True
        _hang_up(self._worker.channel)
        if self._owner == os.getpid():
            with self._lock:
                if not self._busy:
                    self._worker.end()
