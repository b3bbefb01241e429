"""launcher.py HIP CODE_OBJECT: launches a kernel from nested functions, on two threads."""

import ctypes
import sys
import threading

hip, module, function = ctypes.CDLL(sys.argv[1]), ctypes.c_void_p(), ctypes.c_void_p()
assert hip.hipModuleLoad(ctypes.byref(module), sys.argv[2].encode()) == 0
assert hip.hipModuleGetFunction(ctypes.byref(function), module, b"empty") == 0


def launch(_):
    hip.hipModuleLaunchKernel(function, 4, 1, 1, 64, 1, 1, 0, None, None, None)  # the launch


def täglich():
    list(map(launch, range(5)))  # the caller


other = threading.Thread(target=täglich)
other.start()
other.join()
launch(0)
hip.hipDeviceSynchronize()
