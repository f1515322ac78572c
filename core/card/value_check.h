#pragma once

#include "card/fields.h"
#include "document/document.h"

namespace jobgate {

/// Adds a finding for each way in which a value does not fit its field's type. Null and blank values pass.
void checkValue(const Document& document, FieldId field, const Node& value, Findings& findings);

} // namespace jobgate
