# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# The kernel that ARCH, FLAVOUR and STOCK ask for: where it is built, and how to call Kbuild for it.
. "$(dirname "${BASH_SOURCE[0]}")/arch.sh"

flavour=${FLAVOUR:-default}
config=${cross:+$arch/}$flavour.config
[[ -f $harness/config/$config ]] || die "$arch has no flavour $flavour; see \"make help\""
[[ ${STOCK:-} != 0 ]] || STOCK=

out=$build/${STOCK:+stock-}${cross:+$arch-}$flavour
image=$out/$boot_image

# A configuration's "# Compiler:" line names the Debian package of another than GCC.
compiler=$(sed -nE 's/^# Compiler:\s*(\S+).*/\1/p' "$harness/config/$config")

# in_kbuild FOLDER ARGUMENT...: run make in a source or output folder. Nothing that
# differs between checkouts or runs reaches the compiler, so they share ccache's results.
in_kbuild() {
	PATH=/usr/lib/ccache:/usr/lib64/ccache:$PATH \
	CCACHE_BASEDIR=$build CCACHE_NOHASHDIR=1 \
	CCACHE_SLOPPINESS=include_file_ctime,include_file_mtime,locale \
	KBUILD_BUILD_TIMESTAMP='Sun Nov 17 00:00:00 UTC 2024' KBUILD_BUILD_VERSION=1 \
	KBUILD_BUILD_USER=ftrace-ng KBUILD_BUILD_HOST=ftrace-ng \
		make --no-print-directory -j"${JOBS:-$(nproc)}" ARCH="$arch" CROSS_COMPILE="$cross" \
			${compiler:+"CC=$compiler"} -C "$@"
}
