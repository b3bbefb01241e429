"""Trains one layer for as many steps as its argument says, and tells meter.c of each."""

import ctypes
import sys

import jax  # type: ignore[import-not-found]
import numpy as np  # type: ignore[import-not-found, unused-ignore]
from jax_steps import step


def main() -> None:
    """Waits for each step before the next."""
    compiled, meter_step = jax.jit(step), ctypes.CDLL(None).meter_step
    weights, batch = (jax.device_put(np.ones(shape, np.float32)) for shape in [(512, 512), (1024, 512)])
    for _ in range(int(sys.argv[1])):
        meter_step()
        weights = compiled(weights, batch).block_until_ready()


if __name__ == "__main__":
    main()
