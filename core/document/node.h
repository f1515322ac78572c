#pragma once

#include "diagnostics/source.h"

#include <cstdint>
#include <span>
#include <string_view>

namespace jobgate {

struct Member;

/// One value of a YAML or JSON document. A scalar is only ever text: what `no` or `027` means depends on its key.
/// A node is a view, valid while its Document lives.
class Node {
public:
    enum class Kind : std::uint8_t { Null, Scalar, List, Map };

    constexpr Node() = default;
    static Node null(Span span) { return {Kind::Null, span, nullptr, 0}; }
    static Node scalar(Span span, std::string_view text) { return {Kind::Scalar, span, text.data(), text.size()}; }
    static Node list(Span span, std::span<const Node> items) { return {Kind::List, span, items.data(), items.size()}; }
    static Node map(Span span, const Member* members, std::size_t count) { return {Kind::Map, span, members, count}; }

    bool isNull() const { return m_kind == Kind::Null; }
    bool isScalar() const { return m_kind == Kind::Scalar; }
    bool isList() const { return m_kind == Kind::List; }
    bool isMap() const { return m_kind == Kind::Map; }
    /// "a list", "a mapping".
    std::string_view description() const;

    /// Where the value is written, quotes included. For an alias, that is at its anchor.
    Span span() const { return m_span; }
    /// Empty unless a scalar.
    std::string_view text() const;
    /// A list's items. Null is a list of none, and any other value a list of itself.
    std::span<const Node> items() const;
    /// A mapping's members in the order written, merge keys resolved; none for any other node.
    std::span<const Member> members() const;
    /// The member whose key is `name` in any spelling, or null.
    const Member* find(std::string_view name) const;

private:
    Node(Kind kind, Span span, const void* data, std::size_t size)
        : m_data(data), m_span(span), m_size(static_cast<std::uint32_t>(size)), m_kind(kind)
    {
    }

    const void* m_data = nullptr;
    Span m_span;
    std::uint32_t m_size = 0;
    Kind m_kind = Kind::Null;
};

struct Member {
    /// Always a scalar.
    Node key;
    Node value;
};

inline std::string_view Node::text() const
{
    return isScalar() ? std::string_view(static_cast<const char*>(m_data), m_size) : std::string_view();
}

inline std::span<const Node> Node::items() const
{
    return isList() || isNull() ? std::span(static_cast<const Node*>(m_data), m_size) : std::span(this, 1);
}

inline std::span<const Member> Node::members() const
{
    return {static_cast<const Member*>(m_data), isMap() ? m_size : 0};
}

} // namespace jobgate
