#pragma once

#include "base/result.h"
#include "diagnostics/finding.h"
#include "document/node.h"
#include "system/files.h"

#include <memory_resource>

namespace jobgate {

inline constexpr std::size_t maxDocumentBytes = std::size_t{8} << 20;
inline constexpr std::size_t maxDocumentDepth = 64;
inline constexpr std::size_t maxDocumentNodes = 1'000'000;

/// As written, an alias is the scalar `*name` in its own place, and `<<` is a key like any other. Edits need that view.
enum class Aliases { Resolved, AsWritten };

/// A YAML or JSON file as one tree, with the place of every value.
class Document {
public:
    /// Reads JSON if the path ends in `.json` and the text opens with a bracket, else YAML. A finding gives the place
    /// and the cause, and quotes nothing.
    static Result<Document, Finding> parse(SourcePtr source, Aliases aliases = Aliases::Resolved);

    const SourcePtr& source() const { return m_source; }
    /// Null for a file that holds only comments.
    const Node& root() const { return *m_root; }
    Place placeOf(const Node& node) const { return {m_source, node.span()}; }

private:
    explicit Document(SourcePtr source);

    SourcePtr m_source;
    std::unique_ptr<std::pmr::monotonic_buffer_resource> m_arena;
    const Node* m_root = nullptr;
};

/// A file's bytes as text: UTF-8, or what its byte order mark says.
Result<SourcePtr, Finding> decodeSource(std::string path, std::string bytes);

/// `decodeSource` for the outcome of `readFile`.
Result<SourcePtr, Finding> decodeSource(std::string path, Result<std::string, FileError> bytes);

/// Parses a document that must be a mapping. `noun` names it in the finding: "card", "policy".
Result<Document, Finding> parseMapping(SourcePtr source, std::string_view noun);

} // namespace jobgate
