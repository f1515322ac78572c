#include "commands/invocation.h"

#include "policy/entry.h"

namespace jobgate {
namespace {

bool holdsShellSyntax(const Word& word)
{
    return containsAnyOf(word.text, " \t\n;|&<>()[]{}*?~#$`'\"\\");
}

void unwrapShell(Invocation& call)
{
    WordSpan& rest = call.arguments.rest;
    if (const auto* script = call.arguments.find(OptionKind::Script)) {
        call.innerScript = script->value;
    } else if (call.arguments.has("-c") && !rest.empty()) {
        call.words = call.words.first(call.words.size() - rest.size());
        call.innerScript = rest.front();
        rest = rest.subspan(1);
    }
}

void unwrapCommand(Invocation& call)
{
    const Program& program = *call.program;
    const WordSpan rest = call.arguments.rest;
    const auto* script = call.arguments.find(OptionKind::Script);
    const auto* module = call.arguments.find(OptionKind::Module);
    // A module that shares its name with a tool such as `cat` or `env` is not that tool.
    const bool runsModule =
        module && !module->value.computed && programCalled(module->value.text).hasRole(Role::Runner, Role::Unknown);
    if ((program.role == Role::Interpreter && !runsModule) || call.arguments.has(program.lookupOptions))
        return;
    call.words = call.words.first(call.words.size() - rest.size());
    std::vector<Word> inner;
    if (script || module)
        inner.push_back((script ? script : module)->value);
    inner.insert(inner.end(), rest.begin(), rest.end());
    if (program.appendsInput && !inner.empty())
        inner.push_back({"$_", inner.back().span, true});
    // `bundle exec` hands a lone word to a shell.
    if (script || (program.role == Role::Launcher && inner.size() == 1 && holdsShellSyntax(inner.front())))
        call.innerScript = joinedWords(inner);
    else
        call.innerCommand = std::move(inner);
}

} // namespace

Invocation unwrap(WordSpan command)
{
    Invocation call{programName(command.front().text), nullptr, command};
    call.program = &programCalled(call.name);
    if (!call.program->runsAnother())
        return call;
    call.arguments = parseArguments(*call.program, command.subspan(1));
    const std::vector<std::string>& operands = call.arguments.operands;
    if (!call.program->subcommands.empty() && (operands.empty() || !isListed(operands[0], call.program->subcommands)))
        call.program = &unknownProgram;
    else if (call.program->role == Role::Shell)
        unwrapShell(call);
    else
        unwrapCommand(call);
    return call;
}

} // namespace jobgate
