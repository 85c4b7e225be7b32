#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Every file that can be written, in the top folder and in an instance: it takes untidy
# input and its own output, a refusal changes nothing and is explained, status tells of
# a change, and reset undoes it. controls.sh lists the files.
# timeout: 300
. "$FILES/lib.sh"
. "$FILES/controls.sh"

# undone FILE [NAME]: status has the change under NAME, and reset brings back $default.
undone() {
	has "^set: ${2:-$1} = " status
	put reset 1
	[ ! -r "$1" ] || is "$1 after reset" "$(cat "$1")" "$default"
	is_clean "after $1 was reset"
}

# untidily FILE TEXT: writes it in one piece, with all that must be skipped.
untidily() {
	printf '# note\r\n\r\n %s \t\r\n' "$2" > /tmp/input
	cat /tmp/input > "$1" || fail "$1 refused untidy '$2':$NL$(cat error_log)"
}

# refused NAME FILE BAD...: each is refused and logged, and NAME still reads as $changed.
refused() {
	watched=$1 written=$2
	shift 2
	for bad; do
		: > error_log
		{ echo "$bad" > "$written"; } 2> /dev/null && fail "$written accepted '$bad'"
		read -r entry < error_log
		[ -z "${entry##*: error: *}" ] && [ -n "$entry" ] && continue
		fail "$written refused '$bad' and did not say why"
	done
	is "$watched after refusals" "$(cat "$watched")" "$changed"
}

# shown_as NAME FILE GOOD BAD...
shown_as() {
	name=$1 file=$2 good=$3
	shift 3
	known "$file" || return 0
	default=$(cat "$file")
	# The same code takes the input of every instance.
	if [ "$PWD" != "$TOP" ]; then
		put "$file" "$good"
		undone "$file" "$name"
		return
	fi

	printf '%s\n' "$default" > "$file" || fail "$file refused its default"
	is "$file, written back" "$(cat "$file")" "$default"

	untidily "$file" "$good"
	changed=$(cat "$file")
	[ "$changed" != "$default" ] || fail "'$good' did not change $file"

	# Linux's selftests demand that a trigger which is there already be refused.
	if [ "${file##*/}" != trigger ]; then
		printf '%s\n' "$changed" > "$file" || fail "$file refused its own '$changed'"
	fi
	refused "$file" "$file" "$@"
	undone "$file" "$name"

	put "$file" "$good"
	is "$file after tidy input" "$(cat "$file")" "$changed"
	put reset 1
	printf '%s\n' "$changed" > "$file" || fail "$file refused its own '$changed'"
	is "$file, restored" "$(cat "$file")" "$changed"
	put reset 1
}

# acts_on NAME FILE GOOD BAD...: a write to FILE, which shows no setting, changes NAME.
acts_on() {
	known "$2" || return 0
	name=$1 file=$2 good=$3
	shift 3
	default=$(cat "$name")
	untidily "$file" "$good"
	changed=$(cat "$name")
	refused "$name" "$file" "$@"
	undone "$name"
}

# holds_nothing FILE WORD
holds_nothing() {
	known "$1" || return 0
	put "$1" "$2"
	is_clean "after a write to $1"
}

# All at once, since there are so many.
options() {
	grep '' options/* > /tmp/defaults
	: > /tmp/flipped
	while IFS=: read -r file on; do
		known "$file"
		# Some instance must have it, so the top one cannot just let go. See reset.sh.
		[ "$file:$on" != options/trace_printk_dest:1 ] || continue
		[ "$file:$ARCH" != options/userstacktrace:arm ] || continue
		printf '# note\r\n %s \r\n' $((!on)) > "$file" || fail "$file refused $((!on))"
		{ echo $WRAP32 > "$file"; } 2> /dev/null && fail "$file accepted $WRAP32"
		echo "set: $file = $((!on))" >> /tmp/flipped
	done < /tmp/defaults
	same "options in status" "$(grep '^set: ' status | sort)" <<-END
		$(sort /tmp/flipped)
	END
	put reset 1
	same "options after reset" "$(grep '' options/*)" < /tmp/defaults
	is_clean "after the options were reset"
}

TOP=$PWD

load teller
is_clean "after boot"
every_file
mkdir instances/other || fail mkdir
cd instances/other || fail cd
is_clean "of a new instance"
every_file
cd ../.. || fail cd
is_clean "of the top instance, afterwards"
