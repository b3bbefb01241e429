"""Ranges and profiled regions, each of which is both a decorator and a context manager."""

from contextlib import ContextDecorator

from ._library import encode, library

__all__ = ["RoctxProfiler", "RoctxRange"]


class RoctxRange(ContextDecorator):
    """A range on this thread, around a function or a block. With no message it does nothing."""

    def __init__(self, msg: str | None = None) -> None:
        self.msg = msg

    def __enter__(self) -> "int | RoctxRange":
        """Gives the range's depth."""
        return self if self.msg is None else int(library.roctxRangePushA(encode(self.msg)))

    def __exit__(self, *exception: object) -> None:
        if self.msg is not None:
            library.roctxRangePop()


class RoctxProfiler(ContextDecorator):
    """Resumes profiling for a function or a block, and pauses it afterwards. A `tid` of 0 stands for all threads."""

    def __init__(self, tid: int = 0) -> None:
        self.tid = tid

    def __enter__(self) -> int:
        return int(library.roctxProfilerResume(self.tid))

    def __exit__(self, *exception: object) -> None:
        library.roctxProfilerPause(self.tid)
