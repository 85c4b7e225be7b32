// SPDX-License-Identifier: GPL-2.0
/*
 * An image of each version that has been released decodes as it always has.
 * Add images, and never change one.
 */
#include "machine.h"

#define IMAGES	"tools/testing/ftrace/native/store/"

/* Puts the image in the machine's memory, and the lines that it should give in @wanted. */
static void load(const char *name, FILE *wanted)
{
	FILE *file = fopen(name, "r");
	unsigned long number;
	u32 *word = NULL;
	char line[256];

	CHECK(file);
	while (fgets(line, sizeof(line), file)) {
		char *at = line, *end;

		if (line[0] == '=') {
			fputs(line + 2, wanted);
		} else if (sscanf(line, "pages %lu", &number) == 1) {
			machine_build(number);
			memset(machine.memory, 0, number * STORED_PAGE_SIZE);
		} else if (sscanf(line, "at %lx", &number) == 1) {
			word = machine.memory + number;
		} else {
			for (; number = strtoul(at, &end, 16), end != at; at = end)
				*word++ = number;
		}
	}
	fclose(file);
}

static void show_record(FILE *out, const struct record *record)
{
	if (record->kind == RECORD_LOSS) {
		fprintf(out, "cpu %d lost %lu\n", record->cpu, record->lost);
		return;
	}
	fprintf(out, "cpu %d boot %u era %u time %llu %s-%d/%d flags %02x/%02x ", record->cpu,
		machine.store.boots[era_boot(record->era) - FIRST_PAST].number,
		era_within_boot(record->era), record->time, record->task.comm, record->task.pid,
		record->task.tgid, record->flags, record->preempt);

	if (record->kind == RECORD_FUNCTION) {
		fprintf(out, "function %lx from %lx", record->ip, record->parent);
	} else if (record->kind == RECORD_CALL) {
		fprintf(out, "call %lx from %lx depth %d", record->ip, record->parent, record->depth);
	} else if (record->kind == RECORD_RETURN) {
		fprintf(out, "return %lx depth %d since %llu", record->ip, record->depth,
			record->calltime);
		if (record->has_value)
			fprintf(out, " value %lx", record->value);
	} else {
		fprintf(out, "event %u ", record->entry->type);
		for (size_t at = sizeof(*record->entry); at < record->size; at++)
			fprintf(out, "%02x", ((const u8 *)record->entry)[at]);
	}

	if (record->marks)
		fprintf(out, " marks %x on %d at %llu", record->marks, record->late_cpu,
			record->late_time);
	if (record->has_args) {
		fprintf(out, " frame %lx args", record->args.frame);
		for (int n = 0; n < RECORD_ARGS; n++)
			fprintf(out, " %lx", record->args.words[n]);
	}
	fputc('\n', out);
}

static void show_event(FILE *out, struct store_reader *reader)
{
	const struct stored_event *event = store_read(reader, sizeof(*event));

	fprintf(out, " from era %u %s", event->first_era, store_read_string(reader));
	fprintf(out, ":%s", store_read_string(reader));
	for (u32 n = 0; n < event->fields; n++) {
		const struct stored_field *field = store_read(reader, sizeof(*field));

		fprintf(out, "; %s", store_read_string(reader));
		fprintf(out, " %s %u+%u length %u kind %u signed %u", store_read_string(reader),
			field->offset, field->size, field->length, field->kind, field->is_signed);
	}
}

static void show_note(FILE *out, const struct stored_note *note)
{
	const struct stored_text *text = (const void *)note->body;
	struct store_reader reader = store_reader(note);

	if (note->kind == STORED_BOOKS)
		return;
	fprintf(out, "note %u boot %u key %llx", note->kind, note->boot, note->key);
	if (note->kind == STORED_TEXT)
		fprintf(out, " %s size %x eras %u-%u init %u symbols %llx", text->module, text->size,
			text->first_era, text->last_era, text->is_init, text->fingerprint);
	if (note->kind == STORED_EVENT)
		show_event(out, &reader);
	while (note->kind == STORED_SYMBOLS && reader.left) {
		const struct stored_symbol *symbol = store_read(&reader, sizeof(*symbol));

		fprintf(out, " %s %x+%x", store_read_string(&reader), symbol->offset, symbol->size);
	}
	fputc('\n', out);
}

static void show_all(FILE *out)
{
	struct store *store = &machine.store;
	struct stored_note *note;
	int cpu;

	fprintf(out, "clock %s damaged %lu\n", machine.recorder.timebase->name, store->damaged);
	for (struct store_boot *boot = store->boots; boot < store->boots + store->boot_count; boot++)
		fprintf(out, "boot %u base %llx build %02x..%02x\n", boot->number, boot->base,
			boot->build_id[0], boot->build_id[STORED_BUILD_ID_SIZE - 1]);
	for_each_stored_note(note, store)
		show_note(out, note);

	for_each_possible_cpu(cpu) {
		struct record_reader *reader = record_reader_open(&machine.recorder, cpu, false);
		const struct record *record;

		for (; (record = record_peek(&reader->cursor)); record_take(&reader->cursor))
			show_record(out, record);
		record_reader_close(reader);
	}
}

static void decodes(const char *name)
{
	char *wanted, *got;
	size_t size;
	FILE *out = open_memstream(&wanted, &size);

	load(name, out);
	fclose(out);
	machine_boot();

	/* Also once this kernel has left the memory in its turn. */
	for (int boot = 0; boot < 2; boot++) {
		out = open_memstream(&got, &size);
		show_all(out);
		fclose(out);
		if (strcmp(got, wanted))
			fprintf(stderr, "got:\n%swanted:\n%s", got, wanted);
		CHECK(!strcmp(got, wanted));
		free(got);
		machine_reset();
	}
	free(wanted);
	machine_scrap();
}

void test_version_1(void)
{
	RUN(decodes(IMAGES "version-1.txt"));
	RUN(decodes(IMAGES "version-1-late.txt"));
}
