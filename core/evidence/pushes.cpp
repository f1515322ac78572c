#include "evidence/pushes.h"

#include "runtime/command_reader.h"

namespace jobgate {

bool runsPush(std::string_view line)
{
    if (!contains(line, "push"))
        return false;
    static const Policy builtIn(today());
    ValueReader values(builtIn, line);
    const StringMap<std::string> variables;
    CommandReader(values, variables).readScript({std::string(line), Span::of(0, line.size())});
    return std::ranges::any_of(values.finish(), [&](const Mention& mention) {
        if (mention.kind == Mention::Kind::UnreadableCommand)
            return contains(line, "git push");
        return mention.kind == Mention::Kind::ForbiddenCommand && mention.entry && mention.entry->normal == "git push";
    });
}

} // namespace jobgate
