#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Memory that cannot hold an instance is refused, with the reason.
# append: reserve_mem=1M:4096:a reserve_mem=32K:4096:tiny reserve_mem=1M:4096:b
# append: trace_instance=one@a trace_instance=two@b trace_instance=twice@a trace_instance=small@tiny
# append: trace_instance=unknown@c trace_instance=odd@0x10000010:1M
# append-pc: trace_instance=free@0x10000000:1M
# append-virt: trace_instance=free@0x50000000:1M
# append: trace_instance=sizeless@0x10000000:
# console: twice@a: another instance has that memory
# console: small@tiny: the memory is too small
# console: unknown@c: expected a label of reserve_mem
# console: free@0x[15]0000000:1M: the memory is not reserved
# console: odd@0x10000010:1M: the memory is not aligned
# console: sizeless@0x10000000:: expected <address>:<size>
# leak-scan: yes
. "$FILES/lib.sh"

is instances "$(echo instances/*)" 'instances/one instances/two'
put instances/two/trace_marker hello
counts 1 ': hello$' instances/two/trace
counts 0 '^[^#]' instances/one/trace
