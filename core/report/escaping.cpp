#include "report/escaping.h"

#include <algorithm>
#include <bitset>

namespace jobgate {

std::string withEscapes(std::string_view text, std::initializer_list<Escape> escapes)
{
    std::bitset<256> starts;
    for (const Escape& escape : escapes)
        starts.set(static_cast<unsigned char>(escape.text.front()));
    std::string out;
    std::size_t done = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!starts[static_cast<unsigned char>(text[at])])
            continue;
        const auto* found = std::ranges::find_if(
            escapes, [&](const Escape& escape) { return text.substr(at).starts_with(escape.text); });
        if (found == escapes.end())
            continue;
        out.append(text.substr(done, at - done)).append(found->replacement);
        done = at + found->text.size();
        at = done - 1;
    }
    out.append(text.substr(done));
    return out;
}

} // namespace jobgate
