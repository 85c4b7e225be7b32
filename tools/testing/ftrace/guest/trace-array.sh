#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A driver makes an instance of its own, writes to it, and destroys it.
# leak-scan: yes
. "$FILES/lib.sh"

ask() {
	put /proc/speaker "$@"
}

load speaker
pin 0
ask get
[ -d instances/speaker ] || fail "there is no instance"
ask private 100
is messages "$(numbered private instances/speaker/trace)" 1-100
counts 100 ': speaker_private: private ' instances/speaker/trace
counts 0 '^[^#]'

rmdir instances/speaker 2> /dev/null && fail "removed an instance that a driver holds"
refuses EBUSY /proc/speaker destroy

# The same name gives the same instance.
ask get
ask private 1
counts 101 ': private ' instances/speaker/trace
ask put
refuses EBUSY /proc/speaker destroy
ask put
ask destroy
is instances "$(ls instances)" ''

mkdir instances/speaker
put instances/speaker/trace_marker mine
ask get
ask private 1
is "an instance made by the user" "$(bodies instances/speaker/trace | words)" \
	'tracing_mark_write: mine speaker_private: private 1'
ask put
rmdir instances/speaker || fail "cannot remove the instance"
