# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The examples of histogram.rst.
# flavours: default
# not-on: arm64 arm
. "$FILES/manual.sh"

dialogue histogram/histograms-and-synthetic-events

typed histogram/the-line 1
has '^hist:keys=bytes_req:.* if node == 0 ' trigger
typed histogram/the-line 2,3
lacks '^hist' trigger

script histogram/variables
sleep 0.1
has "^\{ next_pid: +$$ \} hitcount: +[0-9]+ +wait: +[0-9]+" sched_switch/hist

script histogram/synthetic-events
sleep 0.1
put tracing_on 0
has ' waited: usecs=[0-9]+ who=sh$'
has '^\{ usecs: ~ 2\^[0-9]+ +\} hitcount:' events/synthetic/waited/hist
