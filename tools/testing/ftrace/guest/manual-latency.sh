# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The examples of latency.rst about interrupts and preemption.
# flavours: debug latency
# not-on: arm64 arm
. "$FILES/manual.sh"

modprobe() {
	rmmod "$1" 2> /dev/null
	load "$@"
}

dialogue latency/irqsoff

# Without ACPI, the timer is an ordinary interrupt.
dialogue latency/preemptoff '<-sysvec_'
has ' irq_enter_rcu <-(sysvec_apic_timer|common)_interrupt$' /tmp/said

# Which section is the worst is a matter of chance.
dialogue latency/preemptirqsoff ' us \||task: '
has '^ +[0-9]+ us \| +[01]\) .*\(\)' /tmp/said
