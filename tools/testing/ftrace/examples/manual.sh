# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# For the tests that run the manual's examples, which "extract" names.
#
# An example is a script, or a dialogue in which commands follow "# ". Lines of output may
# begin so too, and are told apart by their first word.
. "$FILES/lib.sh"

PROMPTED='^# ((bpftrace|cat|cd|chrt|dd|echo|grep|head|ls|modprobe|mount|sleep|sort|tail|taskset) |[/(])'

shape() {
	sed -Ef "$FILES/shape.sed" "$@"
}

# typed NAME [LINES]: runs its commands, or those that the sed address picks, in this shell.
# What they print is in /tmp/said. They may complain only as the example shows, or $COMPLAINT.
typed() {
	_text=$FILES/examples/$1
	[ -f "$_text" ] || fail "there is no example $1"
	if grep -qE "$PROMPTED" "$_text"; then
		grep -E "$PROMPTED" "$_text" | cut -c3-
	else
		cat "$_text"
	fi | sed -n "${2:-}p" > /tmp/commands
	# shellcheck source=/dev/null
	. /tmp/commands > /tmp/said 2> /tmp/complaints
	! grep -vxF -f "$_text" -e "${COMPLAINT:-}" /tmp/complaints >&2 || fail "$1 complains"
	cat /tmp/complaints >> /tmp/said
}

# matches NAME [ERE]: each line of output that it shows has the shape of one in /tmp/said, but for
# those that match ERE, which are a matter of chance.
matches() {
	grep -vE -e "$PROMPTED" -e '^\.\.\.$' -e "${2:-^$}" "$FILES/examples/$1" > /tmp/shown
	# A whole trace would take minutes to shape, so further on only lines with those names count.
	grep -oE '[a-z0-9]+_[a-z0-9_]+' /tmp/shown | sort -u > /tmp/names
	{ echo; head -n 1000 /tmp/said; tail -n 50 /tmp/said; grep -Ff /tmp/names /tmp/said | head -n 3000; } |
		shape > /tmp/shapes
	! shape /tmp/shown | grep -vxFf /tmp/shapes > /tmp/unseen
}

shows() {
	matches "$@" || fail "$1 did not show:$NL$(cat /tmp/unseen)${NL}but:$NL$(head -n 60 /tmp/said)"
}

afresh() {
	cd /sys/kernel/tracing || fail "there is no tracefs"
	put reset 1
}

# script NAME: for an example that shows no output. The test says what it must have done.
script() {
	afresh
	typed "$1"
}

# dialogue NAME [ERE]: an interrupt or a stalled machine can change the output, so it may try again.
dialogue() {
	for _ in 1 2 3 4 5; do
		script "$1"
		matches "$@" && return
	done
	shows "$@"
}

# booted_with NAME: the test's "# append:" lines have that example.
booted_with() {
	grep -qFf "$FILES/examples/$1" /proc/cmdline || fail "the kernel was not booted with $1"
}
