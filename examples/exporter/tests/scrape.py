"""scrape.py EXPORTER HIP CODE_OBJECT WHEN: launches kernels, and prints what Prometheus' own parser reads of them.

WHEN is `early` to load the exporter before HIP, or `late` to load it after some kernels have run.
"""

import ctypes
import http.client
import sys

from prometheus_client.openmetrics.parser import text_string_to_metric_families

exporter, hip_path, code_object, when = sys.argv[1:]


def start():
    return ctypes.CDLL(exporter).gpu_exporter_start(b"127.0.0.1:0")


def call(name, *arguments):
    status = getattr(hip, name)(*arguments)
    assert status == 0, f"{name} gave {status}"


def launch(kernel, count):
    function, zero = ctypes.c_void_p(), ctypes.c_uint64()
    arguments = (ctypes.c_void_p * 4)(*[ctypes.addressof(zero)] * 4)
    call("hipModuleGetFunction", ctypes.byref(function), module, kernel)
    for _ in range(count):
        call("hipModuleLaunchKernel", function, 4, 1, 1, 64, 1, 1, 0, None, arguments, None)
    call("hipDeviceSynchronize")


def scrape():
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", "/metrics")
    response = connection.getresponse()
    text = response.read().decode()
    assert response.status == 200 and "openmetrics" in response.headers["Content-Type"], text
    found = {}
    for family in text_string_to_metric_families(text):
        for sample in family.samples:
            if sample.name == "gpu_kernel_duration_seconds_count" or sample.labels.get("counter") == "SQ_WAVES":
                found[sample.labels.get("kernel", "SQ_WAVES")] = int(sample.value)
    print(sorted(found.items()))


if when == "early":
    port = start()
    scrape()
hip, module = ctypes.CDLL(hip_path), ctypes.c_void_p()
call("hipModuleLoad", ctypes.byref(module), code_object.encode())
if when == "late":
    launch(b"gemm", 2)
    port = start()
launch(b"gemm", 5)
scrape()
launch(b"gemm", 1)
launch(b"_ZN4blas4axpyIfEEvPT_PKS1_S4_j", 3)
scrape()
