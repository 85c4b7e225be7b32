#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The ring alone, in user space. See shim/run for SEED and ONLY.
exec "$(dirname "$0")/shim/run" tools/testing/ftrace/native/ring.c \
	kernel/trace/ring/memory.c kernel/trace/ring/read.c kernel/trace/ring/write.c
