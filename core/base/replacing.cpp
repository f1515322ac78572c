#include "base/replacing.h"

#include <algorithm>
#include <bitset>

namespace jobgate {

std::string withReplacements(std::string_view text, std::initializer_list<Replacement> replacements)
{
    std::bitset<256> starts;
    for (const Replacement& replacement : replacements)
        starts.set(static_cast<unsigned char>(replacement.from.front()));
    std::string out;
    std::size_t done = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!starts[static_cast<unsigned char>(text[at])])
            continue;
        const auto* found = std::ranges::find_if(replacements, [&](const Replacement& replacement) {
            return text.substr(at).starts_with(replacement.from);
        });
        if (found == replacements.end())
            continue;
        out.append(text.substr(done, at - done)).append(found->to);
        done = at + found->from.size();
        at = done - 1;
    }
    out.append(text.substr(done));
    return out;
}

} // namespace jobgate
