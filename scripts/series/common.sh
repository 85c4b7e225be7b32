# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# What the scripts here and in tools/testing/ftrace share.
set -euo pipefail
shopt -s inherit_errexit nullglob
export LC_ALL=C

# Our variables are not meant for Kbuild.
unset MAKEFLAGS MAKELEVEL MFLAGS

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
series=$top/scripts/series
harness=$top/tools/testing/ftrace
build=$top/build
cache=${XDG_CACHE_HOME:-$HOME/.cache}/ftrace-ng

say() { echo "$*" >&2; }
die() { say "${0##*/}: $*"; exit 1; }

# The comment at the top of the running script is its manual.
usage() { sed -n '3,/^[^#]/s/^# \?//p' "$0" >&2; exit 2; }

# entries FILE: the lines of a list, without comments, blank lines and stray space.
entries() { sed -E 's/(^|\s)#.*//; s/^\s+|\s+$//g; /^$/d' "$1"; }

# need PACKAGE...: install those of these Debian packages that are missing.
need() {
	local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)

	command -v apt-get >/dev/null || return 0
	for package; do
		[[ $(dpkg-query -Wf '${db:Status-Status}' "$package" 2>&1) == installed ]] ||
			missing+=("$package")
	done
	((${#missing[@]})) || return 0
	((EUID == 0)) || apt=(sudo "${apt[@]}")
	say "Installing ${missing[*]}"
	"${apt[@]}" update >&2 || true	# one dead repository need not stop us
	"${apt[@]}" -o DPkg::Lock::Timeout=300 install -y --no-install-recommends \
		"${missing[@]}" >/dev/null </dev/null
}

# Every file of the project, without what editors and patch leave behind.
project_files() {
	find "$top" \( -path "$build" -o -name .git \) -prune -o -type f ! -name '*~' \
		! -name '.*.sw?' ! -name '*.orig' ! -name '*.rej' ! -name '*.pyc' -printf '%P\n' | sort
}

# Those that go into the kernel. The harness and the tests work only from here.
our_files() {
	project_files | grep -E '^(Kconfig$|[^.][^/]*/)' |
		grep -vE '^(scripts/series|tools/testing/ftrace)/'
}

# place_of FILE: where one of our files stands in the kernel.
place_of() { if [[ $1 == Kconfig ]]; then echo kernel/trace/Kconfig; else echo "$1"; fi; }

# Take Linux's tracer out of the tree in the current folder.
remove_tracer() {
	# shellcheck disable=SC2046  # the entries are patterns
	rm -rf -- $(entries "$series/removed.list")
}

# clone TREE NEW: a copy that takes no space. Replace its files; never write into them.
clone() {
	rm -rf "$2"
	cp -al "$1" "$2" 2>/dev/null || { rm -rf "$2" && cp -a "$1" "$2"; }
}
