# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The examples of the README.
# flavours: default
# cpus: 1
# not-on: arm64 arm
. "$FILES/manual.sh"

script readme/try-it-2
has '^ +[^ ]+ +\[00.\] ..... +[0-9.]+: [a-z_].* <-[a-z_]' /tmp/said
has '\|  vfs_read\(\) \{$' /tmp/said
dialogue readme/why-did-it-fail
typed readme/where-does-the-time-go
has '^ls;.*;vfs_statx;[^ ]+ [0-9]+$' /tmp/said
