#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# 5,000 writes give 5,000 records of vfs_write, whoever listens and however many do.
. "$FILES/lib.sh"

FUNCTION='^ +dd-[0-9]+ .*: vfs_write <-ksys_write$'
GRAPH=' dd-[0-9]+ .*\|  vfs_write\(\)'

start() {
	put "$1/set_ftrace_filter" vfs_write
	put "$1/current_tracer" "$2"
	put "$1/options/funcgraph-proc" 1
	put "$1/trace"
}

start . function
writes 5000
counts 5000 "$FUNCTION"

start . function_graph
writes 5000
counts 5000 "$GRAPH"

mkdir instances/a instances/b
start . function
start instances/a function
start instances/b function_graph
writes 5000
put instances/b/tracing_on 0
counts 5000 "$FUNCTION"
counts 5000 "$FUNCTION" instances/a/trace
counts 5000 "$GRAPH" instances/b/trace
