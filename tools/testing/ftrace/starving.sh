# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# For the tests of allocations that fail, which programs/starve.c makes so.

# Only a task that asks for it is starved, of any slab or page.
for _kind in failslab fail_page_alloc; do
	for _setting in verbose:0 ignore-gfp-wait:0 task-filter:1 times:-1 probability:100; do
		put "/sys/kernel/debug/$_kind/${_setting%:*}" "${_setting#*:}"
	done
done
put /sys/kernel/debug/fail_page_alloc/min-order 0
put /sys/kernel/debug/fail_page_alloc/ignore-gfp-highmem 0

# But not of kmemleak's own, which it can do without, or of vmalloc's, for which Linux warns.
for _cache in /sys/kernel/slab/*; do
	case $_cache in */kmemleak* | */vmap_area) ;; *) put "$_cache/failslab" 1 ;; esac
done
put /sys/kernel/debug/failslab/cache-filter 1

load subject
load teller
pin 0

# These tests are long, so they go on after a fault, and fail at their end.
_spoiled=0
trap '[ $_spoiled = 0 ] || exit 1' EXIT

# starve ARGUMENT...: at the very least, opening a file allocates.
starve() {
	if ! _failures=$("$FILES/starve" "$@") || [ "$_failures" -lt 2 ]; then
		echo "FAIL, with what is said above:"
		_spoiled=1
	fi
	read -r _now _ < /proc/uptime
	until case $1 in write | append | close | read | drain | mkdir) ;; *) false ;; esac; do
		shift
	done
	echo "$_now: $_failures tries failed: $1 $2 ${3%%"$NL"*}"
}

# changes FILE TEXT [OPTION...]: a write with ">", and what it shows and hooks.
changes() {
	file=$1 text=$2
	shift 2
	starve -w "$file" -w enabled_functions -w set_event "$@" write "$file" "$text"
}
