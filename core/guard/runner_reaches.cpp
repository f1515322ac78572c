#include "base/paths.h"
#include "guard/program_reader.h"
#include "runtime/shapes.h"
#include "runtime/word.h"

namespace jobgate {

void ProgramReader::addCode(std::string_view path, bool doubtful)
{
    add(Kind::Read, path, doubtful);
    add(Kind::Code, path, doubtful);
}

void ProgramReader::readInner(Words words)
{
    ProgramReader({words, m_call.folder, m_call.input, m_call.planProgram}, m_reaches).read();
}

void ProgramReader::readInterpreter()
{
    const Words rest = m_arguments.rest;
    if ((m_use->use == FileUse::Shell && m_arguments.has("-c")) || (rest.empty() && m_arguments.has("--version -V -v")))
        return;
    if (m_arguments.has("-m") && !rest.empty()) {
        const ProgramUse* module = fileUseOf(rest.front().text);
        if (module ? module->use == FileUse::Runs : m_call.planProgram == rest.front().text)
            readInner(rest);
        else
            refuse(concat("Jobgate does not know what the module ", quote(rest.front().text), " opens"));
        return;
    }
    const bool findsTests = m_arguments.has("--test");
    if (!findsTests && (rest.empty() || rest.front().text == "-" || rest.front().text.starts_with("/dev/"))) {
        refuse(concat(quote(m_name), " would take its code from its input"));
        return;
    }
    if (!findsTests)
        addCode(rest.front().text, false);
    m_use = &vouchedProgramUse();
    m_arguments = sortArguments({}, *m_use, rest.subspan(findsTests ? 0 : 1));
    readOptions();
    for (const std::string& operand : m_arguments.operands)
        readRunnerWord(operand, false);
    add(Kind::Enter, ".");
    add(Kind::Code, ".");
}

void ProgramReader::readRunner(std::span<const std::string> operands)
{
    if (m_call.input != ProgramInput::None && fileUseOf(m_name))
        refuse(concat(quote(m_name), " could take code from its input"));
    const bool rewrites =
        m_arguments.has("--fix --write --autocorrect") ||
        ((isListed(m_name, "black isort") || (m_name == "ruff" && std::ranges::count(operands, "format") > 0)) &&
         !m_arguments.has("--check --diff"));
    bool namesFiles = false;
    for (const std::string& operand : operands) {
        // A target or a script may share its name with a folder.
        if (isListed(m_name, "make npm pnpm yarn ruff") && !containsAnyOf(operand, "/.=$` ") &&
            !m_arguments.has("-f -C --file --directory") &&
            (m_name == "make" || (&operand == operands.data() && !isListed(m_arguments.operands[0], "test t")))) {
            add(Kind::Code, operand, true);
            continue;
        }
        readRunnerWord(operand, false);
        namesFiles = true;
        if (rewrites)
            add(Kind::Write, operand);
    }
    if (rewrites && !namesFiles)
        refuse("it would rewrite files that it does not name");
    add(Kind::Enter, ".");
    add(Kind::Code, ".");
}

void ProgramReader::readRunnerWord(std::string_view word, bool isOptionValue)
{
    if (containsAnyOf(word, "`") || contains(word, "$(") || contains(word, "${")) {
        refuse(concat("an argument of ", quote(m_name), " could run a command"));
    } else if (isAssignment(word)) {
        readVariable(word, m_call.folder, m_reaches);
    } else if (!contains(word, "://")) {
        word = word.substr(word.starts_with('@') ? 1 : 0);
        // A test's name or a line may follow its file, and the tool may expand wildcards itself.
        word = word.substr(0, std::min(word.find(':'), word.find("...")));
        // It may be a module's dotted name.
        add(Kind::Code, word.substr(0, word.find('.')), true);
        const std::size_t wildcard = word.find_first_of("*?{");
        if (wildcard != std::string_view::npos)
            addCode(parentPath(word.substr(0, wildcard + 1)), true);
        else
            addCode(word, isOptionValue || !looksLikePath(word) || contains(word, " "));
    }
}

void readVariable(std::string_view assignment, const std::string& folder, Reaches& reaches)
{
    const std::string_view name = assignment.substr(0, assignment.find('='));
    const std::string_view value = assignment.substr(name.size() + 1);
    const bool searchPath = isListed(name, "PYTHONPATH NODE_PATH MYPYPATH");
    const bool plain = std::ranges::all_of(value, [](char c) { return isAlphanumeric(c) || isAmong(c, "_-.,:"); });
    const bool steersShell = name.ends_with("PATH") || name.starts_with("GIT_") || name.starts_with("LD_") ||
                             name.starts_with("BASH") || folded(name).ends_with("proxy") ||
                             isListed(name, "IFS HOME ENV SHELL PAGER GLOBIGNORE POSIXLY_CORRECT PYTHONINSPECT");
    if (!searchPath && (!plain || steersShell || value.starts_with('-'))) {
        reaches.push_back({Reach::Kind::NotUnderstood,
                           concat("it sets ", quote(name), ", which could change what a program opens or runs")});
        return;
    }
    for (const std::string_view path : split(value, ":")) {
        reaches.push_back({searchPath ? Reach::Kind::Enter : Reach::Kind::Read, pathFrom(folder, path), true});
        reaches.push_back({Reach::Kind::Code, pathFrom(folder, path), true});
    }
}

} // namespace jobgate
