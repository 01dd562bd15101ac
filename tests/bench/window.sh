#!/usr/bin/env bash
# The default scene in a window: milliseconds to start, show one tick and exit; then its load and memory while it plays.
set -euo pipefail
export LC_ALL=C
lob=build/release/engine/lob
$lob --ticks 1 # fills the caches
start=$EPOCHREALTIME
$lob --ticks 1
echo "first_frame $(((${EPOCHREALTIME/./} - ${start/./}) / 1000))"
env time -f 'busy %P\nwindow_kilobytes %M' $lob --seconds 4 2>&1 | tr -d %
