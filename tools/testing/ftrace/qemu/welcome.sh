# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# What "make run" starts in the guest.
cat <<'END'

This is a guest, and you are in /sys/kernel/tracing. Five things to try:

  # Which filesystem functions does ls call, and from where?
  echo 'vfs_*' > set_ftrace_filter; echo function > current_tracer
  echo > trace; /bin/ls / > /dev/null; head -n 30 trace

  # What happens inside a read, and how long does each step take?
  echo > set_ftrace_filter; echo vfs_read > set_graph_function
  echo function_graph > current_tracer; /bin/head /proc/version; head -n 50 trace

  # Which functions run most often?
  echo nop > current_tracer; echo > set_graph_function
  echo 1 > function_profile_enabled; ps > /dev/null; echo 0 > function_profile_enabled
  head -n 15 trace_stat/function0

  # Why does this mount fail?
  echo 1 > reset; echo 'error == EINVAL' > set_graph_keep; echo function_graph > current_tracer
  mount -t tmpfs -o size=big none /tmp; grep -e 'began in' -e '= -22' trace

  # Where does the time of ls go? Flame graph tools take callpath/folded as it is.
  echo 1 > reset; echo ls > set_trace_comm; echo callpath > current_tracer
  /bin/ls -lR /sys/devices > /dev/null; sort -k 2,2nr callpath/folded | head -n 5
  head -n 20 callpath/latency

"cat README" lists the files, "dmesg" shows the console, and "exit" leaves.

END
# The status of the last command typed is no verdict on the guest.
PS1='\w # ' sh -i || true
