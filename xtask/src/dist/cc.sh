#!/bin/sh
# The machine's C compiler, with the C library and GCC's unwinder that lie beside this script.
here=$(dirname "$0")
root=$here/x86_64-conda-linux-gnu/sysroot
exec cc --sysroot="$root" -B"$root/usr/lib64" -L"$root/usr/lib64" -L"$root/lib64" -L"$here/lib" "$@"
