"""What this machine's GPUs can count and sample, under the names that rocprof-compute asks for."""

from __future__ import annotations

import json
import subprocess
import sys
from ctypes import c_ulong
from dataclasses import dataclass
from pathlib import Path
from typing import Any

GPU = 2


class loadLibrary:
    """Callers name a library here. None is loaded: `rocprof-rs` answers instead."""

    libname: str | None = None


@dataclass
class dimension:
    id: int
    name: str
    instances: int


@dataclass
class counter:
    counter_handle: int
    name: str
    description: str
    dimensions: list[dimension]

    @property
    def is_hw_constant(self) -> bool:
        return type(self) is counter


@dataclass
class basic_counter(counter):
    block: str


@dataclass
class derived_counter(counter):
    expression: str


@dataclass
class pc_config:
    method: str
    unit: str
    min_interval: c_ulong
    max_interval: c_ulong
    flags: c_ulong


def get_library() -> Path:
    """The program that answers, in the installation that this file is a part of."""
    for folder in Path(__file__).resolve().parents:
        if (folder / "bin/rocprof-rs").exists():
            return folder / "bin/rocprof-rs"
    sys.exit(f"rocprof-rs is not installed with {__file__}")


def get_agent_info_map() -> dict[int, dict[str, Any]]:
    """Each GPU's properties. Its key, here and below, is its number."""
    return {key: {**gpu["facts"], "type": GPU, "id": {"handle": key}} for key, gpu in _gpus().items()}


def get_counters() -> dict[int, list[counter]]:
    return {key: [_counter(*entry) for entry in enumerate(gpu["counters"])] for key, gpu in _gpus().items()}


def get_pc_sample_configs() -> dict[int, list[pc_config]]:
    """The ways of sampling, for the GPUs that have any."""
    numbers = ("shortest", "longest", "power_of_two")
    return {
        key: [
            pc_config(offer["method"], offer["unit"], *(c_ulong(offer[name]) for name in numbers))
            for offer in gpu["sampling"]
        ]
        for key, gpu in _gpus().items()
        if gpu["sampling"]
    }


def check_pmc(wanted: dict[int, list[int]]) -> bool:
    """Exits, saying why, unless each GPU can count those handles in one pass."""
    known = get_counters()
    _ask("pmc-check", *(f"{known[key][handle].name}:device={key}" for key in wanted for handle in wanted[key]))
    return True


def _ask(*question: str) -> bytes:
    answer = subprocess.run([str(get_library()), "avail", *question], stdout=subprocess.PIPE, check=False)
    if answer.returncode != 0:
        sys.exit(1)
    return answer.stdout


def _gpus() -> dict[int, Any]:
    return {gpu["facts"]["logical_node_type_id"]: gpu for gpu in json.loads(_ask("json"))}


def _counter(handle: int, entry: dict[str, Any]) -> counter:
    common = (handle, entry["name"], entry["description"], [dimension(*axis) for axis in entry["dimensions"]])
    if entry["block"] is not None:
        return basic_counter(*common, entry["block"])
    if entry["expression"] is not None:
        return derived_counter(*common, entry["expression"])
    return counter(*common)
