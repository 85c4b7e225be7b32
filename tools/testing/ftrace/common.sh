# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# What all the scripts share.
set -euo pipefail
shopt -s inherit_errexit nullglob
export LC_ALL=C

# Our variables are not meant for Kbuild.
unset MAKEFLAGS MAKELEVEL MFLAGS

top=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd -P)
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
