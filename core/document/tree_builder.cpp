#include "document/tree_builder.h"

#include <unordered_set>

namespace jobgate {
namespace {

constexpr std::string_view mergeKey = "<<";

/// The first member whose key an earlier one has, and that earlier one.
std::pair<const Member*, const Member*> firstDuplicate(std::span<const Member> members)
{
    constexpr std::size_t fewMembers = 24;
    std::unordered_set<std::string_view> seen;
    for (const Member& member : members) {
        if (members.size() > fewMembers && seen.insert(member.key.text()).second)
            continue;
        for (const Member* earlier = members.data(); earlier != &member; ++earlier) {
            if (earlier->key.text() == member.key.text())
                return {&member, earlier};
        }
    }
    return {};
}

} // namespace

TreeBuilder::TreeBuilder(SourcePtr source, std::pmr::memory_resource& arena, Aliases aliases)
    : m_source(std::move(source)), m_arena(arena), m_aliases(aliases)
{
    m_open.reserve(4);
    m_pending.reserve(32);
}

template <typename T>
std::span<T> TreeBuilder::allocate(std::size_t size)
{
    T* first = std::pmr::polymorphic_allocator<T>(&m_arena).allocate(size);
    std::uninitialized_default_construct_n(first, size);
    return {first, size};
}

bool TreeBuilder::addNull(Span span, std::string_view anchor)
{
    const Extent extent{.nodes = 1};
    return count(span, extent) && attach(Node::null(span), extent, anchor);
}

bool TreeBuilder::addScalar(Span span, std::string_view text, std::string_view anchor)
{
    const Extent extent{.nodes = 1, .bytes = text.size()};
    return count(span, extent) && attach(Node::scalar(span, stored(span, text)), extent, anchor);
}

bool TreeBuilder::addAlias(Span span, std::string_view anchor)
{
    if (m_aliases == Aliases::AsWritten)
        return addScalar(span, span.in(m_source->text()));
    const auto found = m_anchors.find(anchor);
    if (found == m_anchors.end()) {
        return fail("syntax-error", span, "This alias names no anchor that is complete above it",
                    "Put quotes around a value that starts with `*`, or define the anchor first.");
    }
    return count(span, found->second.extent) && attach(found->second.node, found->second.extent, {});
}

bool TreeBuilder::open(Node::Kind kind, Span opening, std::string_view anchor)
{
    const Extent extent{.nodes = 1, .depth = 1};
    if (!count(opening, extent))
        return false;
    m_open.push_back({kind, opening, std::string(anchor), m_pending.size(), extent});
    return true;
}

bool TreeBuilder::close(Span closing)
{
    const Collection collection = std::move(m_open.back());
    m_open.pop_back();
    const auto children = std::span(m_pending).subspan(collection.firstChild);
    // A block collection has no closing mark; the parser's guess lies past any comments, at the next key.
    const bool unmarked = closing.begin == closing.end && !children.empty();
    const Span span{collection.opening.begin,
                    unmarked ? std::max(children.back().span().end, collection.opening.end) : closing.end};
    Node node;
    if (collection.kind == Node::Kind::List) {
        const auto items = allocate<Node>(children.size());
        std::ranges::copy(children, items.begin());
        node = Node::list(span, items);
    } else {
        auto members = allocate<Member>(children.size() / 2);
        for (std::size_t i = 0; i < members.size(); ++i)
            members[i] = {children[2 * i], children[(2 * i) + 1]};
        if (!checkKeys(members) || !resolveMerge(members))
            return false;
        node = Node::map(span, members.data(), members.size());
    }
    m_pending.resize(collection.firstChild);
    return attach(node, collection.extent, collection.anchor);
}

bool TreeBuilder::fail(RuleId rule, Span span, std::string message, std::string advice)
{
    m_failure = Finding{rule, {m_source, span}, std::move(message), {}, std::move(advice)};
    return false;
}

Result<const Node*, Finding> TreeBuilder::finish()
{
    if (m_failure)
        return std::move(*m_failure);
    Node* root = allocate<Node>(1).data();
    if (!m_pending.empty())
        *root = m_pending.front();
    return root;
}

bool TreeBuilder::count(Span span, const Extent& extent)
{
    m_total.nodes += extent.nodes;
    m_total.bytes += extent.bytes;
    if (m_open.size() + extent.depth > maxDocumentDepth)
        return fail("limit-exceeded", span, concat("Values are nested more than ", maxDocumentDepth, " deep"));
    if (m_total.nodes > maxDocumentNodes)
        return fail("limit-exceeded", span, "The document holds more than a million values, aliases expanded");
    if (m_total.bytes > maxDocumentBytes)
        return fail("limit-exceeded", span, "The document holds more than 8 MiB of text, aliases expanded");
    return true;
}

bool TreeBuilder::attach(const Node& node, const Extent& extent, std::string_view anchor)
{
    if (m_open.empty()) {
        if (node.isNull())
            return true;
        if (!m_pending.empty())
            return fail("second-document", {node.span().begin, node.span().begin}, "A second document starts here");
    } else {
        Extent& parent = m_open.back().extent;
        parent = {parent.nodes + extent.nodes, parent.bytes + extent.bytes, std::max(parent.depth, extent.depth + 1)};
    }
    m_pending.push_back(node);
    if (!anchor.empty())
        m_anchors.insert_or_assign(std::string(anchor), Anchored{node, extent});
    return true;
}

std::string_view TreeBuilder::stored(Span span, std::string_view text)
{
    const std::string_view written = span.in(m_source->text());
    if (written == text)
        return written;
    if (written.size() == text.size() + 2 && written.substr(1, text.size()) == text)
        return written.substr(1, text.size());
    const auto copy = allocate<char>(text.size());
    std::ranges::copy(text, copy.begin());
    return {copy.data(), copy.size()};
}

bool TreeBuilder::checkKeys(std::span<const Member> members)
{
    for (const Member& member : members) {
        if (!member.key.isScalar()) {
            return fail("syntax-error", member.key.span(),
                        concat("A key must be a name, not ", member.key.description()),
                        "Put quotes around a value that starts with `{{`.");
        }
    }
    const auto [second, first] = firstDuplicate(members);
    return !second ||
           fail("duplicate-key", second->key.span(),
                concat("This key is already set on line ", m_source->positionOf(first->key.span().begin).line));
}

bool TreeBuilder::resolveMerge(std::span<Member>& members)
{
    const auto merge =
        std::ranges::find_if(members, [](const Member& member) { return member.key.text() == mergeKey; });
    if (merge == members.end() || m_aliases == Aliases::AsWritten)
        return true;
    std::vector<Member> all;
    std::unordered_set<std::string_view> taken{mergeKey};
    const auto take = [&](std::span<const Member> candidates) {
        std::ranges::copy_if(candidates, std::back_inserter(all),
                             [&](const Member& member) { return taken.insert(member.key.text()).second; });
    };
    take(members);
    for (const Node& base : merge->value.items()) {
        if (!base.isMap())
            return fail("syntax-error", merge->key.span(), "A merge key takes a mapping, or a list of mappings");
        take(base.members());
    }
    members = allocate<Member>(all.size());
    std::ranges::copy(all, members.begin());
    return true;
}

} // namespace jobgate
