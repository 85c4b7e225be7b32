#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Buffers that outlive a boot, in user space. See shim/run for SEED and ONLY.
cd "$(dirname "$0")/../../../.." || exit
native=tools/testing/ftrace/native
exec $native/shim/run $native/store/*.c \
	kernel/trace/base/epoch.c kernel/trace/ring/*.c kernel/trace/record/*.c kernel/trace/store/*.c
