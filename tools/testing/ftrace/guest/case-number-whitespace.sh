#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Numbers may end in a space or CR: a script saved with CRLF can stop recording.
. "$FILES/lib.sh"

for end in ' ' "$(printf '\r')"; do
	put tracing_on "0$end"
	reads tracing_on 0
	put tracing_thresh "100$end"
	reads tracing_thresh 100
	put buffer_size_kb "1024$end"
	between buffer_size_kb "$(cat buffer_size_kb)" 1024 1028

	put tracing_on 1
	put tracing_thresh 0
	put buffer_size_kb 64
done
