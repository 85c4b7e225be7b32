#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Reading "trace" ends even when each read() is recorded, and recording stays on.
. "$FILES/lib.sh"

pin 0
put set_ftrace_filter vfs_read vfs_write
put current_tracer function
put trace_marker before the open
writes 200
# Each read takes about a line, and adds two.
timeout 10 dd if=trace of=/tmp/out bs=80 status=none || fail "the end never came"
counts 1 'before the open$' /tmp/out
# 400 records were there at the open; the reader does not chase its own.
between "records shown" "$(count "^[^#]" /tmp/out)" 400 1000
reads tracing_on 1
