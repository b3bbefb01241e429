"""ROCTx: names the parts of a program for whichever profiler is listening.

The names are those of AMD's module. `roctx.context_decorators` has ranges as decorators and for `with`.
"""

from ctypes import byref, c_uint64

from . import context_decorators
from ._library import encode, library

__all__ = [
    "context_decorators",
    "getThreadId",
    "mark",
    "nameHipDevice",
    "nameOsThread",
    "profilerPause",
    "profilerResume",
    "rangePop",
    "rangePush",
    "rangeStart",
    "rangeStop",
    "version_info",
]

version_info: dict[str, int | str] = {"version": "1.0.0", "major": 1, "minor": 0, "patch": 0}
"""The release of rocprofiler-sdk whose interface this is."""


def mark(msg: str | None) -> None:
    """Marks an instant on this thread."""
    if msg is not None:
        library.roctxMarkA(encode(msg))


def rangePush(msg: str) -> int:
    """Opens a range inside this thread's open ones, and returns its depth, from 0."""
    return int(library.roctxRangePushA(encode(msg)))


def rangePop() -> int:
    """Closes this thread's innermost range, and returns its depth, or -1 if none is open."""
    return int(library.roctxRangePop())


def rangeStart(msg: str | None) -> int | None:
    """Opens a range that any thread may close, in any order, and returns its id."""
    return None if msg is None else int(library.roctxRangeStartA(encode(msg)))


def rangeStop(id: int | None = 0) -> None:
    """Closes a range that `rangeStart` opened."""
    if id is not None:
        library.roctxRangeStop(id)


def getThreadId() -> int:
    """This thread's id, as profilers see it."""
    thread = c_uint64()
    library.roctxGetThreadId(byref(thread))
    return thread.value


def profilerPause(tid: int = 0) -> int:
    """Asks profilers to pause, for one thread or, with 0, for all."""
    return int(library.roctxProfilerPause(tid))


def profilerResume(tid: int = 0) -> int:
    """Asks profilers to resume, for one thread or, with 0, for all."""
    return int(library.roctxProfilerResume(tid))


def nameOsThread(name: str) -> int:
    """Names this thread for profilers."""
    return int(library.roctxNameOsThread(encode(name)))


def nameHipDevice(name: str, device_id: int = 0) -> int:
    """Names a HIP device for profilers."""
    return int(library.roctxNameHipDevice(encode(name), device_id))
