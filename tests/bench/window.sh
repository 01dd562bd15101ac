#!/usr/bin/env bash
# The default scene in a window: milliseconds to start, show one tick and exit; its load and memory while it plays; and
# its load while paused. Loads are in percent of one core.
#   window.sh LOB
set -euo pipefail
export LC_ALL=C
lob=$1

nanoseconds_run() { awk '{ sum += $1 } END { printf "%.0f", sum }' /proc/"$pid"/task/*/schedstat; }

report_load() {
  local before start=$EPOCHREALTIME
  before=$(nanoseconds_run)
  sleep "$2"
  awk "BEGIN { print \"$1\", ($(nanoseconds_run) - $before) / 1e7 / ($EPOCHREALTIME - $start) }"
}

$lob --ticks 1 # fills the caches
start=$EPOCHREALTIME
$lob --ticks 1
echo "first_frame $(((${EPOCHREALTIME/./} - ${start/./}) / 1000))"

$lob &
pid=$!
trap 'kill $pid' EXIT
window=$(xdotool search --sync --onlyvisible --name ' - lob$')
report_load playing 4
awk '/VmHWM/ { print "window_kilobytes", $2 }' /proc/$pid/status
xdotool windowfocus --sync "$window" key ctrl+p
sleep 1.2
report_load paused 1.5
