"""Trains one layer, a step for each line of input, and answers each with a line."""

import sys

import jax  # type: ignore[import-not-found]
import numpy as np  # type: ignore[import-not-found, unused-ignore]
from jax_steps import step


def main() -> None:
    """Runs until the input ends."""
    compiled = jax.jit(step)
    weights, batch = (jax.device_put(np.ones(shape, np.float32)) for shape in [(512, 512), (1024, 512)])
    for _ in sys.stdin:
        weights = compiled(weights, batch).block_until_ready()
        print("done", flush=True)


if __name__ == "__main__":
    main()
