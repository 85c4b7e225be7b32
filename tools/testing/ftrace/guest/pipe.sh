#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# trace_pipe consumes, waits for records, and works with O_NONBLOCK and poll().
. "$FILES/lib.sh"

waiting() {
	grep -q '^State:.S' "/proc/$1/status"
}

load subject
pin 0
is "an empty pipe" "$("$FILES/pipeio" read trace_pipe)" EAGAIN
is "poll of an empty pipe" "$("$FILES/pipeio" poll trace_pipe 100)" timeout
put options/block 1
is "poll with the option block" "$("$FILES/pipeio" poll trace_pipe 100)" readable
put options/block 0

put trace_marker one
line=$(records)
put buffer_percent 0
is "poll with a record" "$("$FILES/pipeio" poll trace_pipe 0)" readable
is "the other CPU's pipe" "$("$FILES/pipeio" read per_cpu/cpu1/trace_pipe)" EAGAIN
is "the pipe's text" "$("$FILES/pipeio" read trace_pipe)" "$line"
is "a second read" "$("$FILES/pipeio" read trace_pipe)" EAGAIN
counts 0 '^[^#]'

"$FILES/pipeio" poll trace_pipe 30000 > /tmp/poll &
eventually waiting $!
put trace_marker two
wait
reads /tmp/poll readable

# A reader that asks for little loses nothing.
line=$(records)
is "small reads" "$(dd if=trace_pipe bs=1 count=$((${#line} + 1)) status=none)" "$line"

# A blocked reader wakes for a single record, from any context, whatever buffer_percent is.
put buffer_percent 50
put set_ftrace_filter subject_leaf
put current_tracer function
cat trace_pipe > /tmp/pipe &
reader=$!
eventually waiting $reader
run hardirq
eventually grep -q 'subject_leaf <-' /tmp/pipe
taskset 2 sh -c 'echo say 5000 > /proc/subject'
eventually grep -q 'said 5000$' /tmp/pipe
is "records streamed" "$(numbered said /tmp/pipe)" 1-5000
kill $reader
wait $reader 2> /dev/null
is "status of the killed reader" $? 143

put current_tracer function_graph
run leaf
"$FILES/pipeio" read trace_pipe > /tmp/pipe
is "a graph in the pipe" "$(graph /tmp/pipe)" 'subject_leaf();'
