# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The examples that need BTF or BPF.
# flavours: distro
# host: bpftrace
# timeout: 900
# mem: 2G
# not-on: arm64 arm
. "$FILES/manual.sh"

dialogue ftrace/see-arguments-and-results

dialogue probes/names-from-btf
put set_event fprobes tracepoints
cat /proc/version > /dev/null
put tracing_on 0
has ' reading: .* count=[0-9]+ name="version"$'
has ' writing: .* file=0x[0-9a-f]+ buf=0x[0-9a-f]+ count=[0-9]+ pos=0x'
has ' switching: .* from="sh" to=[0-9]+$'
has ' naming: .* path="/proc/version"$'

# It runs until it is interrupted.
(eventually grep -q '^vfs_write ' enabled_functions && writes 3 && busybox killall -INT bpftrace) &
script probes/bpf
has '^@\[dd\]: 3$' /tmp/said
