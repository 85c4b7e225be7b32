# SPDX-License-Identifier: GPL-2.0
#
# The front door. The work is done by the scripts in scripts/series and
# tools/testing/ftrace, which find the variables in their environment.

define help
make run        Build, and boot to a shell in /sys/kernel/tracing. CMD='...' runs that instead.
make test       Build, and run the tests. T=regex narrows them.
make test-all   make formats, unported, manual, each-patch and try-deb, and then the tests
                of every flavour of every ARCH.
make image      Build, and print the path of the bootable image.
make bench      Print our costs beside stock's. B='function filter' narrows them.
make fuzz       Fuzz the parsers in user space, each for FOR=60 seconds. T=regex narrows them.
make formats    Compare the format file of every event with stock's.
make unported   Build for an architecture that has no port.
make check      checkpatch, sparse, W=1, shellcheck, kernel-doc, SPDX lines, the layer order.
make patches    Write the series for "git am" to build/patches, and verify it.
make each-patch Build the kernel after each patch of that series.
make deb        Build an installable kernel package in build/.
make try-deb    Unpack that elsewhere, boot its kernel, and trace.
make manual     Build the manual with the kernel's Sphinx set-up, into build/manual.
make kbuild     Make Kbuild's own targets, as in K='kernel/trace/ W=1'.
make expected   Run Linux's selftests, and rewrite the list of their results.
make clean      Remove build/.

ARCH=           x86_64, arm64 or arm
FLAVOUR=        default, debug (lockdep, KASAN, KUnit, kdb), distro (mitigations, BPF, BTF),
                latency (small, with irqsoff), defconfig (Linux's x86_64_defconfig) or
                off (no tracer). arm64 has default and hardened (BTI, shadow call stack);
                arm has default, thumb and frames (the other unwinder).
STOCK=1         Linux with its own tracer
LINUX=          a Linux 6.12 tree or tarball, never written to
IMAGE=          run or test this kernel, and build none
HOST=1          give "make run" this machine's programs, read-only, in place of BusyBox
PARALLEL=1      run the guest's CPUs at the same time, with a newer QEMU if need be
DURATION=       the seconds that the test guest/churn lasts
JOBS=           compilers or guests at a time; by default one for each core

Missing Debian packages are installed. See Documentation/trace/ftrace-testing.rst.
endef

harness := tools/testing/ftrace
flavours = $(filter-out check,$(basename $(notdir $(wildcard $(harness)/config/$1/*.config))))

# These are for a shell or a regular expression: leave their $ alone.
override CMD := $(value CMD)
override T := $(value T)
export CMD T

.PHONY: help run test test-all image bench formats unported check patches each-patch
.PHONY: fuzz deb try-deb manual kbuild expected clean
.NOTPARALLEL:

help:
	@: $(info $(help))

run test image fuzz unported check deb try-deb manual:
	@$(harness)/$@

test-all: formats unported manual each-patch try-deb
	@status=0; \
	ARCH=x86_64 FLAVOUR='$(call flavours,.)' $(harness)/test || status=1; \
	ARCH=arm64 FLAVOUR='$(call flavours,arm64)' $(harness)/test || status=1; \
	ARCH=arm FLAVOUR='$(call flavours,arm)' $(harness)/test || status=1; \
	exit $$status

bench:
	@$(harness)/bench/compare $(B)

formats:
	@$(harness)/compare-formats

patches:
	@scripts/series/export

each-patch:
	@scripts/series/build-each

kbuild:
	@$(harness)/kbuild $(K)

expected:
	@$(harness)/test --record

clean:
	rm -rf build
