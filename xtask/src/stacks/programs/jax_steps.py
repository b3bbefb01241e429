"""Trains one layer on every GPU under jax.profiler, and prints the events that this saw on the GPUs.

Each line is a count, a device and an event's name. With several GPUs the batch is sharded, so the gradient goes through
an all-reduce.
"""

import collections
import pathlib
import tempfile
from typing import Any

import jax  # type: ignore[import-not-found]
import numpy as np  # type: ignore[import-not-found, unused-ignore]

STEPS = 5


def step(weights: Any, batch: Any) -> Any:
    """One step of gradient descent."""
    return weights - 0.1 * jax.grad(lambda weights: jax.numpy.tanh(batch @ weights).sum())(weights)


def main() -> None:
    """Compiles the step, then profiles a few."""
    mesh = jax.sharding.Mesh(np.array(jax.devices("gpu")), ("batch",))

    def ones(shape: tuple[int, int], *sharded: str) -> Any:
        sharding = jax.sharding.NamedSharding(mesh, jax.sharding.PartitionSpec(*sharded))
        return jax.device_put(np.ones(shape, np.float32), sharding)

    compiled, batch = jax.jit(step), ones((1024, 512), "batch")
    weights = compiled(ones((512, 512)), batch).block_until_ready()

    with tempfile.TemporaryDirectory() as folder:
        with jax.profiler.trace(folder):
            for _ in range(STEPS):
                weights = compiled(weights, batch).block_until_ready()
        (path,) = pathlib.Path(folder).rglob("*.xplane.pb")
        gpus = [plane for plane in jax.profiler.ProfileData.from_file(str(path)).planes if "GPU" in plane.name]
        events = collections.Counter((gpu.name, event.name) for gpu in gpus for row in gpu.lines for event in row.events)
    for (device, name), count in sorted(events.items()):
        print(count, device, name, sep="\t")


if __name__ == "__main__":
    main()
