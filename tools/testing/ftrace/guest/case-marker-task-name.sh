#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A marker shows the name of its task, even with no tracer running.
. "$FILES/lib.sh"

sh -c 'printf scribe > /proc/self/comm; echo hello > trace_marker'
has '^ +scribe-[0-9]+ .*: hello$'
