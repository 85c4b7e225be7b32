# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034
# The architecture that ARCH asks for: its tools, its image, and the machine that boots it.
. "$(dirname "${BASH_SOURCE[0]}")/common.sh"

arch=${ARCH:-x86_64}
case $arch in
x86 | x86_64)
	arch=x86_64 cross='' debian_arch=amd64
	boot_image=arch/x86/boot/bzImage
	emulator=qemu-system-x86 machine=(qemu-system-x86_64 -cpu max)
	;;
arm64)
	cross=aarch64-linux-gnu- debian_arch=arm64
	boot_image=arch/arm64/boot/Image
	# The architected cipher of pointer authentication is slow to emulate. Without a seed
	# in the device tree, the kernel moves at a reset too.
	emulator=qemu-system-arm
	machine=(qemu-system-aarch64 -machine "virt,gic-version=3,dtb-randomness=off"
		 -cpu "max,pauth-impdef=on")
	;;
arm)
	cross=arm-linux-gnueabihf- debian_arch=armhf
	boot_image=arch/arm/boot/zImage
	emulator=qemu-system-arm
	machine=(qemu-system-arm -machine "virt,highmem=off" -cpu cortex-a15)
	;;
*)
	die "ARCH=$arch is not ported; x86_64, arm64 and arm are"
	;;
esac

# threads_work QEMU: before 8.1, with a thread for each CPU, it can run stale code while the guest
# patches its own text, and any Linux then dies of a stray int3. arm patches with the machine
# stopped, and needs the threads: a CPU that spins there never yields to the one that it waits for.
threads_work() {
	local version

	version=$("$1" --version) || return
	[[ $arch == arm ]] ||
		awk '{ split($4, v, "."); exit v[1] * 100 + v[2] < 801 }' <<<"$version"
}

need_compiler() {
	need gcc libc6-dev ${cross:+"gcc-${cross%-}" "libc6-dev-$debian_arch-cross"}
}

# guest_cc ARGUMENT...: make a static program for the guest.
guest_cc() { "${cross}gcc" -O2 -static "$@"; }
