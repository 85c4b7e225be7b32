#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The options stacktrace and userstacktrace follow each recorded event with its stacks.
. "$FILES/lib.sh"

load teller
pin 0
put set_event teller:count
put events/teller/count/filter 'n == 2'
put options/stacktrace 1
tell count 3
counts 1 '<stack trace>$'
is frames "$(sed -n 's/^ => \([a-z_]*\).*/\1/p' trace | head -n 3 | words)" \
	'teller_tell teller_count command_write'

put options/stacktrace 0
if on arm; then
	refuses EINVAL options/userstacktrace 1
	exit
fi
put options/userstacktrace 1
put trace
tell count 3
lacks '<stack trace>'
counts 1 '<user stack trace>$'
has '^ =>  <0000[0-9a-f]{12}>$'

put options/userstacktrace 0
put trace
tell count 3
counts 1 '^[^#]'
