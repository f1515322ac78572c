#pragma once

#include "base/result.h"
#include "base/text.h"
#include "diagnostics/finding.h"
#include "document/document.h"

#include <memory_resource>
#include <optional>

namespace jobgate {

/// Turns a parser's events into nodes, and applies what YAML and JSON share here: the limits and unique keys.
/// Each event returns false once the document has failed, and the parser then stops.
class TreeBuilder {
public:
    TreeBuilder(SourcePtr source, std::pmr::memory_resource& arena, Aliases aliases);

    bool addNull(Span span, std::string_view anchor = {});
    bool addScalar(Span span, std::string_view text, std::string_view anchor = {});
    bool addAlias(Span span, std::string_view anchor);
    bool open(Node::Kind kind, Span opening, std::string_view anchor = {});
    bool close(Span closing);
    bool fail(RuleId rule, Span span, std::string message, std::string advice = {});

    Result<const Node*, Finding> finish();

private:
    /// The size of a value with its aliases expanded.
    struct Extent {
        std::size_t nodes = 0;
        std::size_t bytes = 0;
        std::size_t depth = 0;
    };
    struct Collection {
        Node::Kind kind;
        Span opening;
        std::string anchor;
        std::size_t firstChild;
        Extent extent;
    };
    struct Anchored {
        Node node;
        Extent extent;
    };

    bool count(Span span, const Extent& extent);
    bool attach(const Node& node, const Extent& extent, std::string_view anchor);
    std::string_view stored(Span span, std::string_view text);
    bool checkKeys(std::span<const Member> members);
    bool resolveMerge(std::span<Member>& members);
    template <typename T>
    std::span<T> allocate(std::size_t size);

    SourcePtr m_source;
    std::pmr::memory_resource& m_arena;
    Aliases m_aliases;
    std::vector<Collection> m_open;
    /// Finished values whose collection is still open, or the root.
    std::vector<Node> m_pending;
    StringMap<Anchored> m_anchors;
    Extent m_total;
    std::optional<Finding> m_failure;
};

} // namespace jobgate
