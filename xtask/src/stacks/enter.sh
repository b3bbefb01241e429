#!/bin/sh
# enter COMMAND...
# Runs COMMAND with the libraries of the `root` beside this script laid over the machine's own, in a
# private mount namespace. Every other path stays as it is, so the machine's programs still work.
root=$(dirname "$(realpath "$0")")/root
export ROCM_PATH="$root/opt/rocm"
exec unshare --map-root-user --mount sh -ec '
    libraries=/usr/lib/x86_64-linux-gnu
    mount -t overlay overlay -o "lowerdir=$0$libraries:$libraries" $libraries
    exec "$@"' "$root" "$@"
