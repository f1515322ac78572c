#include "commands/shell/shell.h"

#include "commands/command_reader.h"
#include "commands/shell/shell_quoting.h"
#include "fuzz/targets/invariants.h"
#include "fuzz/targets/sealed_workspace.h"
#include "fuzz/targets/targets.h"
#include "guard/reaches/shell_reaches.h"

#include <QRegularExpression>

namespace jobgate::test {
namespace {

const Policy& builtInPolicy()
{
    static const Policy policy(today());
    return policy;
}

std::vector<Mention> mentionsInScript(const std::string& script)
{
    static const StringMap<std::string> variables{{"EMPTY", ""}, {"RUN", "git "}, {"OUT", "a b/*"}};
    ValueReader values(builtInPolicy(), script);
    CommandReader(values, variables).readScript({script, Span::of(0, script.size())});
    std::vector<Mention> mentions = values.finish();
    for (const Mention& mention : mentions) {
        requireInside(mention.span, script);
        requireInside(mention.secret, script);
    }
    return mentions;
}

bool isRefusedScript(const std::string& script)
{
    return std::ranges::any_of(mentionsInScript(script), [](const Mention& mention) {
        return mention.kind == Mention::Kind::ForbiddenCommand || mention.kind == Mention::Kind::UnreadableCommand;
    });
}

Result<std::vector<SimpleCommand>> commandsOf(const std::string& script)
{
    std::size_t expandedBytes = 0;
    return readShell({script}, {}, expandedBytes);
}

/// A shell starts a comment only at a `#` that starts a word.
bool mayEndInComment(const std::string& script)
{
    static const QRegularExpression comment(R"((?:^|[ \t\n;|&()<>`])#[^\n]*\z)");
    return comment.match(QString::fromStdString(script)).hasMatch();
}

void checkRequoted(const SimpleCommand& command)
{
    std::string text = "x";
    for (const Word& word : command.words)
        text += " " + shellQuoted(word.text);
    const auto again = commandsOf(text);
    require(
        again && again->size() == 1 &&
            std::ranges::equal(WordSpan(again->front().words).subspan(1), command.words, {}, &Word::text, &Word::text),
        "quoted words read back as themselves", text);
}

} // namespace

void fuzzShell(std::string_view input)
{
    const std::string script(input);
    if (!isUtf8(script))
        return;
    if (const auto commands = commandsOf(script))
        std::ranges::for_each(*commands, checkRequoted);
    else
        requirePrintable(commands.error().message);

    require(isRefusedScript(script + "\n\ngit push"), "no text hides a forbidden command on a later line");
    require(mayEndInComment(script) || isRefusedScript(script + " ; git push"),
            "only a comment hides the rest of a line");
    require(!isRefusedScript(script) || isRefusedScript("sh -c -- " + shellQuoted(" " + script)),
            "a shell around a refused script does not hide it");

    for (const Reach& reach : reachesOfScript(script, {builtInPolicy(), sealedWorkspace().path()}))
        require(reach.kind > Reach::Kind::Code || reach.value.starts_with('/'), "a path that is reached is absolute");
}

} // namespace jobgate::test
