/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An instance's records as files for other programs: trace_json and trace_dat.
 *
 * Each holds the records that are there as it is opened, and is made piece by piece
 * as it is read. Reading consumes nothing and holds no writer up, so a record may be
 * overwritten before its turn comes. It is then counted in a loss, like any other.
 */
#ifndef _TRACE_EXPORT_H
#define _TRACE_EXPORT_H

int exports_init(void);

#endif /* _TRACE_EXPORT_H */
