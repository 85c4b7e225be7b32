#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The table and the language of histograms, in user space. See shim/run for SEED and ONLY.
tests=tools/testing/ftrace/native/hist
hist=kernel/trace/hist
exec "$(dirname "$0")/shim/run" -include library.h $tests/table.c $tests/lines.c \
	$hist/table.c $hist/term.c $hist/spec.c $hist/describe.c
