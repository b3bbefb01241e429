"""Uses all of `roctx`, and checks what it returns. The trial of each package checks what is recorded."""

import contextlib
import threading

import roctx
from roctx.context_decorators import RoctxProfiler, RoctxRange


@RoctxRange("recursive")
def descend(levels):
    """Keeps its documentation."""
    return descend(levels - 1) if levels else roctx.rangePush("innermost") + roctx.rangePop()


assert roctx.getThreadId() == threading.get_native_id()
assert roctx.nameOsThread("main") == roctx.nameHipDevice("first") == 0
assert descend(1) == 4 and descend.__doc__ == "Keeps its documentation."
with contextlib.suppress(KeyError), RoctxRange("étape") as depth, RoctxRange():
    assert depth == 0
    raise KeyError
assert roctx.rangePop() == -1

request = roctx.rangeStart("request")
closer = threading.Thread(target=roctx.rangeStop, args=[request])
closer.start()
closer.join()
roctx.rangeStop(roctx.rangeStart(None))
roctx.mark(None)

roctx.profilerPause()
roctx.mark("while paused")
with RoctxProfiler():
    roctx.mark("selected")
roctx.mark("while paused")
roctx.profilerResume()
