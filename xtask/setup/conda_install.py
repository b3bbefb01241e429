"""Installs conda-forge packages into a folder, with no conda and no root.

Usage: conda_install.py FOLDER SPEC...
"""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def install_into(folder: str, specs: list[str]) -> None:
    """Resolves `specs` for this machine and installs them, showing progress."""
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    megabytes = sum(record.size or 0 for record in records) // 1_000_000
    print(f"{len(records)} packages, {megabytes} MB to download", flush=True)
    await install(records, target_prefix=folder, show_progress=True)


if __name__ == "__main__":
    asyncio.run(install_into(sys.argv[1], sys.argv[2:]))
    # rattler's threads can outlive the interpreter, and then crash an installation that succeeded.
    os._exit(0)
