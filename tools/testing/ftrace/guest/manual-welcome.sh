# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The examples with which "make run" greets.
# flavours: default
# cpus: 1
# not-on: arm64 arm
. "$FILES/manual.sh"

script run/welcome
has '^ +ls-.*: vfs_[a-z_]+ <-' /tmp/said
typed run/welcome-2
has '\|  vfs_read\(\) \{$' /tmp/said
typed run/welcome-3
counts 13 ' us +[0-9.]+ us ' /tmp/said
COMPLAINT='mount: mounting none on /tmp failed: Invalid argument' typed run/welcome-4
has '-EINVAL began in shmem_parse_one' /tmp/said
typed run/welcome-5
counts 5 '^ls;[^ ]+ [0-9]+$' /tmp/said
has '^# function +count ' /tmp/said
