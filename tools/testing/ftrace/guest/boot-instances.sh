#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# trace_instance makes instances, with their flags.
# append: trace_instance=plain trace_instance=quiet^traceoff trace_instance=log^traceprintk
. "$FILES/lib.sh"

is instances "$(cd instances && echo *)" 'log plain quiet'
reads instances/plain/tracing_on 1
reads instances/quiet/tracing_on 0
put instances/plain/trace_marker hello
counts 1 hello instances/plain/trace

load subject
run say 3
is trace_printk "$(numbered said instances/log/trace)" 1-3
counts 0 '^[^#]'
