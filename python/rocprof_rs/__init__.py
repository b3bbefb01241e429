"""Holds the C libraries and headers of rocprof-rs. `python -m rocprof_rs` prints where."""

from pathlib import Path

PREFIX = Path(__file__).resolve().parent
"""The folder that has `lib`, `include` and `share`."""
