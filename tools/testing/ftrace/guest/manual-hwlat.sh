# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The example of hwlat_detector.rst. manual-hwlat.py freezes the machine.
# flavours: default
# not-on: arm64 arm
. "$FILES/manual.sh"

# The pause may fall between two samples.
is_seen() {
	{ echo 'pause me' && read -r _; } < /dev/console
	sleep 0.3
	typed hwlat_detector/an-example '6,$'
	matches hwlat_detector/an-example
}

typed hwlat_detector/an-example 1,5
eventually is_seen
at_least tracing_max_latency "$(cat tracing_max_latency)" 600000
echo 'no more'
