#!/bin/sh
# Runs the Chromium that is unpacked beside this, with its own libraries and fonts.
root=$(dirname "$0")/root
libraries=$root/usr/lib/x86_64-linux-gnu
export LD_LIBRARY_PATH="$libraries:$libraries/pulseaudio:$root/usr/lib/chromium"
export XDG_DATA_HOME="$root/usr/share" FONTCONFIG_PATH="$root/etc/fonts"
exec "$root/usr/lib/chromium/chromium-headless-shell" "$@"
