#include "document/node.h"

#include "base/names.h"

#include <algorithm>
#include <array>

namespace jobgate {

std::string_view Node::description() const
{
    constexpr std::array<std::string_view, 4> descriptions{"nothing", "a single value", "a list", "a mapping"};
    return descriptions.at(static_cast<std::size_t>(m_kind));
}

const Member* Node::find(std::string_view name) const
{
    const auto all = members();
    const auto found =
        std::ranges::find_if(all, [&](const Member& member) { return sameName(member.key.text(), name); });
    return found == all.end() ? nullptr : &*found;
}

} // namespace jobgate
