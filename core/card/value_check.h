#pragma once

#include "card/fields.h"
#include "document/document.h"

namespace jobgate {

/// Whether a name stands in for one that nobody has chosen yet, as `TBD` does.
bool isFillerName(std::string_view name);

/// What is left of a pasted word without its curly quotes and invisible characters.
std::string asciiPartOf(std::string_view text);

/// Adds a finding for each way in which a value does not fit its field's type. Null and blank values pass.
void checkValue(const Document& document, FieldId field, const Node& value, Findings& findings);

} // namespace jobgate
