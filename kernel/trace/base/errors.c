// SPDX-License-Identifier: GPL-2.0
/*
 * The error log: the latest refusals, each with the line that was refused and a
 * caret under the place. Tools find the place by counting columns.
 */
#include <linux/ctype.h>
#include <linux/mutex.h>
#include <linux/sched/clock.h>
#include <linux/slab.h>

#include "base.h"

/* Of a longer line, this much is shown on either side of the caret. */
#define SHOWN_MAX	2048

#define COMMAND		"  Command: "

static DEFINE_MUTEX(log_lock);

static bool ends_line(char c)
{
	return c == '\n' || c == '\r' || !c;
}

/* The line of @text that holds @caret, one column for each byte. Makes @caret its column. */
static char *line_at(const char *text, size_t length, size_t *caret)
{
	size_t start = min(*caret, length), end = start;
	char *line;

	while (start && !ends_line(text[start - 1]) && *caret - start < SHOWN_MAX)
		start--;
	while (end < length && !ends_line(text[end]) && end - *caret < SHOWN_MAX)
		end++;
	*caret -= start;

	line = kmemdup_nul(text + start, end - start, GFP_KERNEL);
	for (char *c = line; c && *c; c++)
		if (isascii(*c) && iscntrl(*c))
			*c = *c == '\t' ? ' ' : '?';
	return line;
}

/**
 * error_log_add - note a refusal, in place of the oldest if the log is full
 * @log: the log
 * @where: the file or feature that refused
 * @cause: why, as a sentence without its full stop
 * @text: what the user wrote
 * @length: its length
 * @caret: the offset of the fault in @text
 */
void error_log_add(struct error_log *log, const char *where, const char *cause,
		   const char *text, size_t length, size_t caret)
{
	char *line __free(kfree) = line_at(text, length, &caret);
	u64 seconds = local_clock();
	u32 ns = do_div(seconds, NSEC_PER_SEC);
	char *entry;

	if (!line)
		return;
	entry = kasprintf(GFP_KERNEL, "[%5llu.%06lu] %s: error: %s\n" COMMAND "%s\n%*s^\n", seconds,
			  ns / NSEC_PER_USEC, where, cause, line, (int)(strlen(COMMAND) + caret), "");
	if (!entry)
		return;

	guard(mutex)(&log_lock);
	kfree(log->entries[log->next]);
	log->entries[log->next] = entry;
	log->next = (log->next + 1) % ERROR_LOG_ENTRIES;
}

void error_log_show(struct error_log *log, struct seq_file *m)
{
	guard(mutex)(&log_lock);
	for (int i = 0; i < ERROR_LOG_ENTRIES; i++)
		seq_puts(m, log->entries[(log->next + i) % ERROR_LOG_ENTRIES] ?: "");
}

unsigned int error_log_count(struct error_log *log)
{
	guard(mutex)(&log_lock);
	return log->entries[log->next] ? ERROR_LOG_ENTRIES : log->next;
}

void error_log_clear(struct error_log *log)
{
	guard(mutex)(&log_lock);
	for (int i = 0; i < ERROR_LOG_ENTRIES; i++) {
		kfree(log->entries[i]);
		log->entries[i] = NULL;
	}
	log->next = 0;
}
