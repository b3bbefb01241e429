"""The ROCTx library of this process."""

from ctypes import POINTER, PyDLL, c_char_p, c_int, c_uint64
from pathlib import Path

NAME = "librocprofiler-sdk-roctx.so.1"
# The argument types, and then the result's.
SIGNATURES = {
    "roctxMarkA": (c_char_p, None),
    "roctxRangePushA": (c_char_p, c_int),
    "roctxRangePop": (c_int,),
    "roctxRangeStartA": (c_char_p, c_uint64),
    "roctxRangeStop": (c_uint64, None),
    "roctxGetThreadId": (POINTER(c_uint64), c_int),
    "roctxProfilerPause": (c_uint64, c_int),
    "roctxProfilerResume": (c_uint64, c_int),
    "roctxNameOsThread": (c_char_p, c_int),
    "roctxNameHipDevice": (c_char_p, c_int, c_int),
}


def load() -> PyDLL:
    """A `PyDLL` keeps the interpreter's lock, so that a marker does not hand the processor to another thread."""
    try:
        # A profiler puts its own on the search path, and another module may have loaded one.
        found = PyDLL(NAME)
    except OSError:
        packages = Path(__file__).resolve().parents[1]
        of_wheel = packages / "rocprof_rs" / "lib" / NAME
        found = PyDLL(str(of_wheel if of_wheel.exists() else packages.parents[1] / NAME))
    for name, signature in SIGNATURES.items():
        function = getattr(found, name)
        function.argtypes, function.restype = signature[:-1], signature[-1]
    return found


def encode(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


library = load()
