#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A buffer_size_kb whose size in bytes overflows is refused, and does not shrink the buffer.
. "$FILES/lib.sh"

put buffer_size_kb 1024
size=$(cat buffer_size_kb)
refuses any buffer_size_kb 18014398509481985
reads buffer_size_kb "$size"
