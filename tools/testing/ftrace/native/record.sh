#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Records, written and read in user space. See shim/run for SEED and ONLY.
cd "$(dirname "$0")/../../../.." || exit
native=tools/testing/ftrace/native
exec $native/shim/run $native/record/*.c \
	kernel/trace/base/epoch.c kernel/trace/ring/*.c kernel/trace/record/*.c kernel/trace/output/raw.c
