#include "commands/shell/directory_flow.h"

#include "base/paths.h"

#include <utility>

namespace jobgate {
namespace {

constexpr std::size_t deepestScope = 64;

Directories either(Directories some, const Directories& others)
{
    some.insert(others.begin(), others.end());
    return some;
}

} // namespace

std::string pathAfterStep(std::string_view directory, std::string_view step)
{
    const std::string_view first = step.substr(0, step.find('/'));
    if (isOneOf(first, {"$PWD", "${PWD}"}))
        return concat(directory, step.substr(first.size()));
    if (isAnchored(step) && (!step.starts_with('$') || isOneOf(first, {"$HOME", "${HOME}", "$TMPDIR", "${TMPDIR}"})))
        return std::string(step);
    return concat(directory, "/", step.starts_with('$') ? "_" : "", step);
}

DirectoryFlow::DirectoryFlow(const std::string& start) : m_scopes{{Scope::Kind::Shell, 0, {start}}}, m_latest{start} {}

void DirectoryFlow::Scope::crossJoint()
{
    const std::string_view crossed = std::exchange(joint, {});
    piped = crossed.empty() ? piped : crossed == "|";
    if (crossed == "&&") {
        running = std::exchange(succeeded, {});
    } else if (crossed == "||") {
        running = std::exchange(failed, {});
    } else if (!crossed.empty() && !piped) {
        running = listStart = crossed == "&" ? listStart : either(succeeded, failed);
        succeeded = failed = {};
    }
}

void DirectoryFlow::open(Scope::Kind kind, int depth)
{
    Scope scope{kind, depth, m_scopes.back().running};
    if (kind == Scope::Kind::Choice || kind == Scope::Kind::Loop)
        scope.bypasses = scope.running;
    m_scopes.push_back(std::move(scope));
    m_lost |= m_scopes.size() > deepestScope;
}

void DirectoryFlow::close()
{
    const Scope block = std::move(m_scopes.back());
    m_scopes.pop_back();
    m_blockEnd =
        either(either(m_blockEnd.value_or(block.running), block.bypasses), either(block.succeeded, block.failed));
    m_lost |= block.kind == Scope::Kind::Loop && !std::ranges::includes(m_scopes.back().running, *m_blockEnd);
}

void DirectoryFlow::readKeyword(std::string_view word)
{
    using enum Scope::Kind;
    Scope& scope = m_scopes.back();
    if (isListed(word, "{ if"))
        open(word == "if" ? Choice : Braces, scope.depth);
    else if (isListed(word, "while until for select"))
        open(Loop, scope.depth);
    else if (isListed(word, "then do"))
        scope.bypasses = either(scope.bypasses, scope.running);
    else if (isListed(word, "else elif"))
        scope.running = scope.listStart = scope.bypasses = either(scope.bypasses, scope.running);
    else if (word == "!")
        m_negated = true;
    else if (scope.kind != Shell)
        close();
}

const Directories& DirectoryFlow::enter(const SimpleCommand& command)
{
    while (m_scopes.back().depth > command.depth)
        m_scopes.pop_back();
    m_scopes.back().crossJoint();
    while (m_scopes.back().depth < command.depth)
        open(Scope::Kind::Shell, m_scopes.back().depth + 1);
    m_words = command.words;
    while (!m_lost && !m_words.empty() &&
           isListed(m_words[0].text, "{ } if then elif else fi while until for select do done !")) {
        const bool listFollows = isListed(m_words[0].text, "for select");
        readKeyword(m_words[0].text);
        m_words = m_words.subspan(listFollows ? m_words.size() : 1);
    }
    Directories& running = m_scopes.back().running;
    if (running.empty())
        running = m_latest;
    return m_latest = running;
}

void DirectoryFlow::leave(const SimpleCommand& command, Directories reached)
{
    Scope& scope = m_scopes.back();
    const std::string_view program = m_words.empty() ? std::string_view() : m_words[0].text;
    if (isListed(program, "break continue")) {
        for (Scope& outer : m_scopes)
            outer.bypasses.insert(scope.running.begin(), scope.running.end());
    }
    if (m_blockEnd)
        reached = *std::exchange(m_blockEnd, std::nullopt);
    else if (program == "exit" && m_words.size() <= 2)
        reached.clear();

    scope.joint = command.joint;
    // Only the last command of a pipeline counts, and shells differ on whether that one runs in a subshell.
    if (command.joint == "|" || (command.joint.empty() && m_words.empty() && reached == scope.running))
        return;
    const bool negated = std::exchange(m_negated, false);
    // A redirection that fails keeps its command from running.
    const auto mayFail = [](const Redirection& redirection) { return redirection.file.text != "/dev/null"; };
    if (negated || scope.piped || std::ranges::any_of(command.files, mayFail))
        reached = either(reached, scope.running);
    scope.succeeded = either(scope.succeeded, reached);
    const bool testsMove = !negated && command.joint == "||" && isListed(program, "cd pushd popd");
    scope.failed = either(scope.failed, testsMove ? scope.running : reached);
}

} // namespace jobgate
