# SPDX-License-Identifier: GPL-2.0
# The shape of a line of output: without what differs from run to run. For sed -E.
s/\r//g
# The context of a record, in the usual layout and in the latency format.
s/\] [^ ]{5} /] /
s/ [0-9]+[dDb.][nNp.][^ ]{3} / /
s/\|  [dDb.][^ ]{4} \|/|/
# The marks of long times.
s/[+!#*@$] ([0-9.]+ +us)/\1/
s/us[+!#*@$ ]:/us:/
# Numbers, but for error codes. The units stay.
s/0x[0-9a-f]+|ffff[0-9a-f]{12}/0/g
s/= -([0-9]+) /= minus\1_ /g
s/(^|[^0-9A-Za-z_])[0-9]+(\.[0-9]+)?/\1N/g
s/N calls? left/N left/
s/\|@* *\|$/|/
s/[ 	]+//g
