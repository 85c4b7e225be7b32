#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Debian's own configuration comes through olddefconfig as it does on untouched Linux, but
# for the options that the README names.
. "$(dirname "$0")/../kernel.sh"

need linux-config-6.12 xz-utils
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# settings TREE
settings() {
	mkdir "$work/out"
	xz -dc /usr/src/linux-config-6.12/config.amd64_none_amd64.xz >"$work/out/.config"
	in_kbuild "$1" -s O="$work/out" olddefconfig >&2
	grep ^CONFIG_ "$work/out/.config" | sort
	rm -r "$work/out"
}

settings "$1/untouched/" >"$work/stock"
settings "$1/source/" >"$work/ours"
grep -qx CONFIG_FUNCTION_TRACER=y "$work/stock" || die "this configuration has no tracer"

status=0
for option in $(comm -23 "$work/stock" "$work/ours" | sed 's/^CONFIG_//; s/=.*//'); do
	grep -qF "\`$option\`" "$top/README.md" && continue
	say "$option is dropped, and the README does not say so"
	status=1
done
exit $status
