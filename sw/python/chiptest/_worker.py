"""The far side of _jobs.py: a process that runs one job after another."""

import os
import pickle
import select
import signal
import socket
import threading
import time
from collections.abc import Callable
from typing import Any

from . import _c
from ._c import CData
from ._native import ffi, lib

SECONDS_A_REPORT = 0.1
MOST_WARNINGS = 10
SIZE_BYTES = 8


def send(channel: socket.socket, message: object) -> None:
    data = pickle.dumps(message)
    # The program may have given SIGPIPE back its default action.
    channel.sendall(len(data).to_bytes(SIZE_BYTES, "little") + data, socket.MSG_NOSIGNAL)


def _receive_bytes(channel: socket.socket, size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        if not (part := channel.recv(size - len(data))):
            raise EOFError
        data += part
    return data


def receive(channel: socket.socket) -> Any:
    size = int.from_bytes(_receive_bytes(channel, SIZE_BYTES), "little")
    return pickle.loads(_receive_bytes(channel, size))


class Host:
    """What a job is given: a way to report, and the object that a session keeps here."""

    def __init__(self, channel: socket.socket) -> None:
        self.kept: Any = None
        self.handle: CData = ffi.new_handle(self)
        self._channel = channel
        self._listened_to = False
        self._next_report = 0.0
        self._warnings = 0

    def tell(self, event: object) -> None:
        if self._listened_to:
            self._reply("event", event)

    @property
    def progress(self) -> tuple[CData, CData]:
        """The fields of a ct_progress."""
        return lib.report_progress, self.handle

    def tell_progress(self, done: float) -> None:
        if time.monotonic() >= self._next_report or done >= 1:
            self._next_report = time.monotonic() + SECONDS_A_REPORT
            self.tell(done)

    def warn(self, message: str) -> None:
        self._warnings += 1
        if self._warnings <= MOST_WARNINGS:
            self._reply("warning", message)

    def run_next_job(self) -> None:
        job: Callable[[Host], object]
        job, self._listened_to, takes_ctrl_c = receive(self._channel)
        self._next_report, self._warnings = 0.0, 0
        signal.signal(signal.SIGINT, signal.SIG_DFL if takes_ctrl_c else signal.SIG_IGN)
        try:
            outcome = "result", job(self)
        except Exception as failure:
            outcome = "failure", failure
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        if self._warnings > MOST_WARNINGS:
            self._reply("warning", f"and {self._warnings - MOST_WARNINGS} more warnings")
        self._reply(*outcome)

    def _reply(self, kind: str, value: object) -> None:
        try:
            send(self._channel, (kind, value))
        except OSError:
            os._exit(0)


def _report_progress(context: CData, done: float) -> None:
    ffi.from_handle(context).tell_progress(done)


def _report_warning(context: CData, message: CData) -> None:
    ffi.from_handle(context).warn(_c.to_str(message))


ffi.def_extern("report_progress")(_report_progress)
ffi.def_extern("report_warning")(_report_warning)


def _end_on_hang_up(channel: socket.socket) -> None:
    watch = select.poll()
    watch.register(channel, select.POLLHUP)
    watch.poll()
    os._exit(0)


def serve() -> None:
    """The channel comes as standard input, and SIGINT comes blocked."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())
    channel = socket.socket(fileno=os.dup(0))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    threading.Thread(target=_end_on_hang_up, args=[channel], daemon=True).start()
    host = Host(channel)
    try:
        while True:
            host.run_next_job()
    except (EOFError, ConnectionError):
        os._exit(0)
