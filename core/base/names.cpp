#include "base/names.h"

#include "base/text.h"

namespace jobgate {
namespace {

bool isNameSeparator(char c)
{
    return c == '_' || c == '-' || isSpace(c);
}

bool startsCamelWord(std::string_view name, std::size_t i)
{
    if (i == 0 || !isUpper(name[i]))
        return false;
    const bool endsAcronym = isUpper(name[i - 1]) && i + 1 < name.size() && isLower(name[i + 1]);
    return isLower(name[i - 1]) || endsAcronym;
}

} // namespace

std::string normalizedKey(std::string_view name)
{
    std::string result = folded(trimmed(name));
    std::erase_if(result, isNameSeparator);
    return result;
}

bool sameName(std::string_view a, std::string_view b)
{
    return a == b || normalizedKey(a) == normalizedKey(b);
}

std::vector<std::string> wordsOf(std::string_view name)
{
    std::vector<std::string> words;
    std::size_t begin = 0;
    for (std::size_t i = 0; i <= name.size(); ++i) {
        const bool separates = i == name.size() || (isAscii(name[i]) && !isAlphanumeric(name[i]));
        const bool startsNumber = !separates && i > 0 && isDigit(name[i]) != isDigit(name[i - 1]);
        if (!separates && !startsNumber && !startsCamelWord(name, i))
            continue;
        if (i > begin)
            words.push_back(folded(name.substr(begin, i - begin)));
        begin = separates ? i + 1 : i;
    }
    return words;
}

bool hasListedWord(const std::vector<std::string>& words, std::string_view list)
{
    return std::ranges::any_of(words, [&](const std::string& word) { return isListed(word, list); });
}

std::size_t editDistance(std::string_view a, std::string_view b, std::size_t limit)
{
    while (!a.empty() && !b.empty() && a.front() == b.front()) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    if (a.empty() || b.empty())
        return std::min(a.size() + b.size(), limit + 1);
    if (limit == 0 || std::max(a.size(), b.size()) - std::min(a.size(), b.size()) > limit)
        return limit + 1;
    const auto rest = [&](std::size_t fromA, std::size_t fromB) {
        return 1 + editDistance(a.substr(fromA), b.substr(fromB), limit - 1);
    };
    const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
    return std::min({rest(1, 1), rest(1, 0), rest(0, 1), swapped ? rest(2, 2) : limit + 1});
}

bool isNearMiss(std::string_view typed, std::string_view known)
{
    // One changed letter turns a three-letter name into an unrelated word: `sha` is no typo for `sla`.
    if (known.size() <= 3 && typed.size() <= known.size())
        return std::ranges::is_permutation(typed, known);
    const std::size_t limit = known.size() >= 9 ? 2 : 1;
    return editDistance(typed, known, limit) <= limit;
}

std::string_view closestName(std::string_view typed, const std::vector<std::string_view>& names)
{
    const std::string wanted = normalizedKey(typed);
    std::string_view closest;
    std::size_t least = 3;
    for (const std::string_view name : names) {
        const std::string known = normalizedKey(name);
        if (const std::size_t distance = editDistance(wanted, known, 2);
            distance < least && isNearMiss(wanted, known)) {
            closest = name;
            least = distance;
        }
    }
    return closest;
}

std::string suggestionOf(std::string_view name)
{
    return name.empty() ? "" : concat("; did you mean ", quote(name), "?");
}

} // namespace jobgate
