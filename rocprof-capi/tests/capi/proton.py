"""proton.py CODE_OBJECT OUTPUT: launches HIP kernels in Proton's scopes, and prints its profile."""

import ctypes
import json
import os
import sys

import triton.profiler as proton

code_object, output = sys.argv[1:]
hip = ctypes.CDLL(os.environ["TRITON_LIBHIP_PATH"])
roctx = ctypes.CDLL("librocprofiler-sdk-roctx.so")


def call(name, *arguments):
    status = getattr(hip, name)(*arguments)
    assert status == 0, f"{name} gave {status}"


def launch(kernel, count):
    function, zero = ctypes.c_void_p(), ctypes.c_uint64()
    arguments = (ctypes.c_void_p * 4)(*[ctypes.addressof(zero)] * 4)
    call("hipModuleGetFunction", ctypes.byref(function), module, kernel.encode())
    for _ in range(count):
        call("hipModuleLaunchKernel", function, 4, 1, 1, 64, 1, 1, 0, None, arguments, None)


def show(node, path):
    path = [*path, node["frame"]["name"]]
    if not node["children"]:
        assert node["metrics"]["time (ns)"] > 0
        print("/".join(path[1:]), node["metrics"]["count"])
    for child in node["children"]:
        show(child, path)


module = ctypes.c_void_p()
call("hipModuleLoad", ctypes.byref(module), code_object.encode())
launch("empty", 2)

proton.start(output, backend="rocprofiler")
with proton.scope("forward"):
    launch("gemm", 50)
    with proton.scope("norm"):
        launch("reduce", 7)
with proton.scope("backward"):
    launch("gemm", 3)
roctx.roctxRangePushA(b"marked")
launch("vector_add", 4)
roctx.roctxRangePop()
proton.finalize()

with open(output + ".hatchet") as file:
    show(json.load(file)[0], [])
