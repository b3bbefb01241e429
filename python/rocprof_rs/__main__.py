"""Prints the folder that has `lib`, `include` and `share`."""

from . import PREFIX

print(PREFIX)
