# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# The kernel that FLAVOUR and STOCK ask for: where it is built, and how to call Kbuild for it.
. "$(dirname "${BASH_SOURCE[0]}")/../../../scripts/series/common.sh"

flavour=${FLAVOUR:-default}
[[ -f $harness/config/$flavour.config ]] || die "there is no flavour $flavour; see \"make help\""
[[ ${ARCH:-x86_64} == x86?(_64) ]] || die "ARCH=$ARCH is not ported yet; x86_64 is"
[[ ${STOCK:-} != 0 ]] || STOCK=

out=$build/${STOCK:+stock-}$flavour
image=$out/arch/x86/boot/bzImage

# in_kbuild FOLDER ARGUMENT...: run make in a source or output folder. Nothing that
# differs between checkouts or runs reaches the compiler, so they share ccache's results.
in_kbuild() {
	PATH=/usr/lib/ccache:/usr/lib64/ccache:$PATH \
	CCACHE_BASEDIR=$build CCACHE_NOHASHDIR=1 \
	CCACHE_SLOPPINESS=include_file_ctime,include_file_mtime,locale \
	KBUILD_BUILD_TIMESTAMP='Sun Nov 17 00:00:00 UTC 2024' KBUILD_BUILD_VERSION=1 \
	KBUILD_BUILD_USER=ftrace-ng KBUILD_BUILD_HOST=ftrace-ng \
		make --no-print-directory -j"${JOBS:-$(nproc)}" ARCH=x86_64 -C "$@"
}
