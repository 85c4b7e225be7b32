# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# The repository's files, and how they are laid over Linux.
# shellcheck source=tools/testing/ftrace/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../../tools/testing/ftrace/common.sh"

series=$top/scripts/series

# Every file of the project, without what editors and patch leave behind.
project_files() {
	find "$top" \( -path "$build" -o -name .git \) -prune -o -type f ! -name '*~' \
		! -name '.*.sw?' ! -name '*.orig' ! -name '*.rej' ! -name '*.pyc' -printf '%P\n' | sort
}

# Those that go into the kernel: all but the tools that work on this repository.
our_files() {
	local tools='check|checkpatch\.list|layers\.awk|kbuild|deb|try-deb|manual|unported|fuzz'

	tools+='|compile-events|native/debian-config\.sh|guest/manual-readme\.sh'
	project_files | grep -E '^(Kconfig$|[^.][^/]*/)' |
		grep -vxE "scripts/series/.*|tools/testing/ftrace/($tools)"
}

# place_of FILE: where one of our files stands in the kernel.
place_of() { if [[ $1 == Kconfig ]]; then echo kernel/trace/Kconfig; else echo "$1"; fi; }

# The files of Linux's tracer that the tree in the current folder has.
stock_files() {
	local pattern path

	while read -r pattern; do
		for path in $pattern; do
			[[ ! -e $path ]] || find "$path" ! -type d
		done
	done < <(entries "$series/removed.list") | sort -u
}

# patched_by PATCH...: the files of Linux that these host patches change.
patched_by() { sed -nE 's|^--- a/(\S+).*|\1|p' "$@" | sort -u; }

# clone TREE NEW: a copy that takes no space. Replace its files; never write into them.
clone() {
	rm -rf "$2"
	cp -al "$1" "$2" 2>/dev/null || { rm -rf "$2" && cp -a "$1" "$2"; }
}
