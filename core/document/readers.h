#pragma once

#include "document/tree_builder.h"

namespace jobgate {

/// Whether the first thing past any comments is a bracket, or there is nothing but comments.
bool startsAsJson(std::string_view text);

/// Where the next thing that is neither white space nor a comment starts.
std::size_t nextJsonMark(std::string_view text, std::size_t from);

bool isJson(const Source& source);

void readJson(const std::string& text, TreeBuilder& builder);
void readYaml(const std::string& text, TreeBuilder& builder);

} // namespace jobgate
