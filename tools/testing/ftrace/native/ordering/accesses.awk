# SPDX-License-Identifier: GPL-2.0
# List the accesses that matter to ordering, as "FUNCTION PRIMITIVE FIELD", in their order.
#
#   awk -f accesses.awk ring.pml             the model's
#   awk -f accesses.awk ring.pml C_FILE...   those of the C files that the model must have
#
# Those are all barriers, and in the functions that the model has, the accesses to the
# fields that it has. A writer's loads are left out, since it sees its own stores.
BEGIN {
	barrier = "smp_[a-z_]*(mb|acquire|release)[a-z_]*|[rw]?mb|rcu_assign_pointer"
	barrier = barrier "|[a-z_]*(xchg|atomic)[a-z_0-9]*"
	loads = "READ_ONCE|local_read|rcu_dereference|rcu_access_pointer"
	marked = barrier "|" loads "|WRITE_ONCE|local_[a-z_]+"
	access = "[^a-z_](" marked ")\\([^,()]*|(_plain\\(page_|page->)(level|first)"
}

function without_comments(line,    code, at) {
	while ((at = index(line, in_comment ? "*/" : "/*"))) {
		if (!in_comment)
			code = code substr(line, 1, at - 1)
		line = substr(line, at + 2)
		in_comment = !in_comment
	}
	return in_comment ? code : code line
}

function found(primitive, field,    is_load) {
	is_load = primitive ~ "^(" loads ")$"
	if (in_model) {
		has_field[field] = 1
		has_loads[name] += is_load
		if (ARGC == 2)
			print name, primitive, field
	} else if (primitive ~ "^(" barrier ")$" ||
		   name in modelled && field in has_field && (!is_load || has_loads[name])) {
		print name, primitive, field
	}
}

{
	in_model = FILENAME == ARGV[1]
	code = without_comments($0)
}

code ~ /^[a-z]/ && match(code, /[a-z_0-9]+\(/) {
	name = substr(code, RSTART, RLENGTH - 1)
	if (in_model)
		modelled[name] = 1
}

{
	while (match(code, access)) {
		# This drops the character before the primitive, or the first of "page->".
		text = substr(code, RSTART + 1, RLENGTH - 1)
		code = substr(code, RSTART + RLENGTH)
		primitive = text ~ /^age->/ ? "plain" : substr(text, 1, index(text, "(") - 1)
		# The field is "fill" in both "page_fill" and "&page->fill".
		sub(/.*[(>.]/, "", text)
		if (in_model)
			sub(/^[a-z]+_/, "", text)
		found(primitive, text)
	}
}
