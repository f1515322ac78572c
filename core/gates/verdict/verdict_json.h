#pragma once

#include "base/json_writer.h"
#include "gates/verdict/verdict.h"

namespace jobgate {

void writeJson(JsonWriter& json, const Place& place);
void writeJson(JsonWriter& json, const Finding& finding);
void writeJson(JsonWriter& json, const Verdict& verdict);

} // namespace jobgate
