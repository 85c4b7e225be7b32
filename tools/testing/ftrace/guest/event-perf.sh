#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What perf_event_open() allows to whom, and that perf and an instance do not disturb each other.
. "$FILES/lib.sh"

# gives WANTED EVENT [WORD...]: see programs/perfopen.c.
gives() {
	wanted=$1 id=$(cat "events/$2/id")
	shift 2
	is "perfopen $id $*" "$("$FILES/perfopen" "$id" "$@")" "$wanted"
}

load teller
five='run=echo count 5 > /proc/teller'
gives 5 teller/count "$five"
gives 2 teller/count 'filter=n > 3' "$five"
gives 1 teller/count 'filter=pointer == "two"' "$five"
gives 'filter: EINVAL' teller/count 'filter=nope > 3'
gives 'filter: EEXIST' teller/count 'filter=n > 3' 'filter=n > 4'
gives 'open: EINVAL' ftrace/print
is "an unknown id" "$("$FILES/perfopen" 65000)" 'open: EINVAL'

put set_event teller:count
put events/teller/count/filter 'n == 1'
gives 2 teller/count 'filter=n > 3' "$five"
is "in the instance" "$(told)" 1
put set_event
gives 0 teller/count 'run=! rmmod teller 2> /dev/null'

gives 3 ftrace/function 'filter=ip == teller_tell' 'run=echo count 3 > /proc/teller'
gives 'filter: EINVAL' ftrace/function 'filter=parent_ip == teller_tell'
gives 'open: EINVAL' ftrace/function sample

# Sampling this one would raise it again.
if on x86_64; then
	gives 'open: EPERM' irq_vectors/irq_work_exit sample
	gives 0 irq_vectors/irq_work_exit 'filter=vector == 0'
fi

put /proc/sys/kernel/perf_event_paranoid 1
gives 0 teller/count nobody
gives 0 teller/count nobody sample
gives 'open: EPERM' teller/count nobody sample raw
gives 'open: EPERM' ftrace/function nobody
gives 0 syscalls/sys_enter_sync nobody sample raw
gives 0 raw_syscalls/sys_enter nobody sample raw 'filter=id < 0'
gives 'filter: EINVAL' syscalls/sys_enter_openat nobody 'filter=filename ~ "a*"'
gives 'filter: EINVAL' teller/count nobody 'filter=caller.function == schedule'
put /proc/sys/kernel/perf_event_paranoid -1
gives 0 teller/count nobody sample raw
unload teller
