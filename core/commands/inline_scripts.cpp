#include "commands/inline_scripts.h"

#include "base/text.h"

#include <QRegularExpression>

namespace jobgate {
namespace {

bool isSelfContainedSed(std::string_view script)
{
    // Addresses, then a command that only prints or deletes, or a substitution without the flags `w` and `e`.
    static const QRegularExpression plain(QRegularExpression::anchoredPattern(
        R"((?(DEFINE)(?<set>\[\^?\]?(?:\[:\w+:\]|[^\]\[\n])*+\]))"
        R"((?<at>[+~]?\d+|\$|/(?:\\.|(?&set)|[^/\\\[\n])*+/I?)))"
        R"((?:[\s;]*+(?:(?&at)(?:[,~](?&at))?)?\s*+!?\s*+(?:[{}]|(?:[pdqnNPD=]|)"
        R"(s(?<mark>[/|#,@:!])(?:\\.|(?&set)|(?!\k<mark>)[^\\\[\n])*+\k<mark>(?:\\.|(?!\k<mark>)[^\\\n])*+\k<mark>)"
        R"([gipI\d]*+)(?=\s*(?:[;}\n]|$))))*+[\s;]*)"));
    return plain.match(QString::fromUtf8(script)).hasMatch();
}

} // namespace

bool isSelfContained(Role language, std::string_view script)
{
    if (language == Role::Sed)
        return isSelfContainedSed(script);
    const auto has = [&](std::string_view words) {
        return std::ranges::any_of(split(words, " "), [&](std::string_view word) { return contains(script, word); });
    };
    if (language == Role::Jq)
        return !has("env ENV import include modulemeta");
    const std::string_view output = script.substr(std::min(script.find("print"), script.size()));
    return !has("getline system ARGV ENVIRON SYMTAB @") && !containsAnyOf(output, ">|");
}

} // namespace jobgate
