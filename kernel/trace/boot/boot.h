/* SPDX-License-Identifier: GPL-2.0 */
/* The boot parameters, for the start-up list. */
#ifndef _TRACE_BOOT_H
#define _TRACE_BOOT_H

unsigned long boot_buffer_kb(void);
int boot_apply_settings(void);
int boot_make_instances(void);
int boot_start_events(void);
int boot_start_probes(void);
int boot_take_snapshots(void);

#endif /* _TRACE_BOOT_H */
