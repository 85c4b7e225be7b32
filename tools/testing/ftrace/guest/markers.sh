#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# trace_marker and trace_marker_raw.
. "$FILES/lib.sh"

pin 0
put buffer_size_kb 100
put trace_marker hello
printf 'no newline' > trace_marker
put trace_marker '100%s %n'
same markers "$(bodies)" <<'EOF'
tracing_mark_write: hello
tracing_mark_write: no newline
tracing_mark_write: 100%s %n
EOF

put trace
long=$(printf %01000d 7)
put trace_marker "$long"
is "a long marker" "$(bodies)" "tracing_mark_write: $long"

# One too long for a record is taken in parts.
put trace
printf %010000d 0 | tr 0 z > /tmp/long
cat /tmp/long > trace_marker || fail "a very long marker was refused"
is "letters kept" "$(records | sed 's/.*: //' | tr -cd z | wc -c)" 10000

put trace
printf '\052\000\000\000abcd' > /tmp/raw
cat /tmp/raw > trace_marker_raw || fail "a raw marker was refused"
has ': # 2a buf: 61 62 63 64'
refuses EINVAL trace_marker_raw ab

put options/markers 0
refuses EINVAL trace_marker unheard
refuses EINVAL trace_marker_raw unheard
counts 1 '^[^#]'
