"""spark_cluster.py RUNNER DATASET...: submits the runner to a standalone master with two workers, on loopback."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

import pyspark

runner, *datasets = sys.argv[1:]
home = Path(pyspark.__file__).parent


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def state() -> Any:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        return json.load(opener.open(f"http://127.0.0.1:{page}/json/"))
    except (OSError, ValueError):
        return {"aliveworkers": 0}


def start(role: str, *arguments: object) -> subprocess.Popen[bytes]:
    command = [home / "bin/spark-class", f"org.apache.spark.deploy.{role}", "--host", "127.0.0.1", *arguments]
    return subprocess.Popen(list(map(str, command)), stdout=sys.stderr, cwd=folder)


with tempfile.TemporaryDirectory() as name:
    folder, port, page = Path(name), free_port(), free_port()
    settings = {
        "master": f"spark://127.0.0.1:{port}",
        "master.rest.enabled": "false",
        "driver.host": "127.0.0.1",
        "driver.memory": "2g",
        "executor.memory": "3g",
        "scheduler.minRegisteredResourcesRatio": "1",
        "cores.max": "2",
        "ui.enabled": "false",
        "sql.shuffle.partitions": "8",
    }
    (folder / "spark-defaults.conf").write_text("".join(f"spark.{key} {value}\n" for key, value in settings.items()))
    (folder / "log4j2.properties").write_text(
        "rootLogger.level = error\nrootLogger.appenderRef.console.ref = console\n"
        "appender.console.type = Console\nappender.console.name = console\nappender.console.target = SYSTEM_ERR\n"
    )
    os.environ.update(
        SPARK_HOME=str(home),
        SPARK_CONF_DIR=name,
        SPARK_LOCAL_DIRS=name,
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_LOCAL_HOSTNAME="127.0.0.1",
        PYSPARK_PYTHON=sys.executable,
    )
    daemons = [start("master.Master", "--port", port, "--webui-port", page)]
    try:
        for wanted in [0, 2]:
            deadline = time.monotonic() + 300
            while state().get("status") != "ALIVE" or state()["aliveworkers"] < wanted:
                assert time.monotonic() < deadline and all(it.poll() is None for it in daemons), "Spark did not start"
                time.sleep(0.2)
            for work in [folder / "a", folder / "b"][wanted:]:
                resources = ["--cores", 1, "--memory", "3g", "--work-dir", work, "--webui-port", free_port()]
                daemons.append(start("worker.Worker", *resources, settings["master"]))
        for dataset in datasets:
            subprocess.run([home / "bin/spark-submit", runner, "--json", dataset], check=True, cwd=folder)
        assert all(len(list(folder.glob(f"{work}/app-*"))) == len(datasets) for work in "ab"), "a worker had no part"
    finally:
        for daemon in reversed(daemons):
            daemon.terminate()
            daemon.wait()
