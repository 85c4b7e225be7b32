#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# On a fresh boot 1,000 markers all survive: the first brings the buffer to its real size.
. "$FILES/lib.sh"

pin 0
for i in $(seq 1000); do
	echo "n $i"
done > trace_marker
is markers "$(numbered n)" 1-1000
