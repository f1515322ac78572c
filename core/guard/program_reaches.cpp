#include "guard/program_reaches.h"

#include "base/paths.h"
#include "guard/git_reaches.h"
#include "guard/program_arguments.h"
#include "policy/entry.h"
#include "runtime/shapes.h"
#include "runtime/shell.h"

#include <filesystem>

namespace jobgate {
namespace {

class ProgramReader {
public:
    using Kind = Reach::Kind;

    ProgramReader(const ProgramCall& call, Reaches& reaches)
        : m_call(call), m_name(programName(call.words.front().text)), m_reaches(reaches)
    {
    }

    void read()
    {
        const std::string& program = m_call.words.front().text;
        const bool isScript = contains(program, "/") && !isListed(fileName(parentPath(program)), "bin .bin sbin");
        m_reaches.push_back({Kind::Program, m_name});
        if (isScript)
            addCode(program, false);
        else if (contains(program, "/"))
            add(Kind::Code, program);
        if (!isScript && m_call.words.size() > 2 && !m_call.words[2].isOption() &&
            isListed(concat(m_name, ":", m_call.words[1].text), "uv:run poetry:run pipenv:run bundle:exec")) {
            readInner(m_call.words.subspan(2));
            return;
        }
        m_use = isScript ? &vouchedProgramUse() : fileUseOf(m_name);
        m_use = !m_use && m_name == m_call.planProgram ? &vouchedProgramUse() : m_use;
        if (!m_use) {
            refuse(concat("Jobgate does not know what ", quote(m_name), " opens, and the card's plan does not run it"));
            return;
        }
        m_arguments = sortArguments(m_name, *m_use, m_call.words.subspan(1));
        if (const std::string_view option = optionNotUnderstood(*m_use, m_arguments); !option.empty()) {
            refuse(concat("Jobgate cannot follow what ", quote(m_name), " does with ", quote(option)));
            // Its operands may now be anything, but one that would change the gate still has to end the run.
            if (!isListed(m_name, "cp mv rm chmod sed"))
                return;
        }
        readOptions();
        readOperands();
    }

private:
    void refuse(std::string cause) { m_reaches.push_back({Kind::NotUnderstood, std::move(cause)}); }

    void add(Kind kind, std::string_view path, bool doubtful = false)
    {
        if (path != "-" && !path.empty())
            m_reaches.push_back({kind, pathFrom(m_call.folder, path), doubtful});
    }

    void addAll(Kind kind, std::span<const std::string> paths, std::string_view fallback = {})
    {
        for (const std::string& path : paths)
            add(kind, path, kind == Kind::Read && isNumber(path));
        if (paths.empty())
            add(kind, fallback);
    }

    void addCode(std::string_view path, bool doubtful)
    {
        add(Kind::Read, path, doubtful);
        add(Kind::Code, path, doubtful);
    }

    void readInner(Words words)
    {
        ProgramReader({words, m_call.folder, m_call.hasInput, m_call.planProgram}, m_reaches).read();
    }

    void readOptions()
    {
        for (const ProgramArguments::Option& option : m_arguments.options) {
            if (isListed(option.name, m_use->outputOptions))
                add(Kind::Write, option.value);
            else if (m_use->use == FileUse::Fetches && option.value.starts_with('@'))
                add(Kind::Read, option.value.substr(1));
            else if (m_use->use == FileUse::Runs && !option.isText)
                readRunnerWord(option.value, true);
            else if (m_use->use == FileUse::Searches && isListed(option.name, "-f --file"))
                add(Kind::Read, option.value);
            else if (!option.isText && m_use->onlyOptions.empty() && m_use->use != FileUse::None)
                add(Kind::Read, option.value, true);
        }
    }

    void readOperands()
    {
        const std::span<const std::string> operands = m_arguments.operands;
        const std::size_t one = std::min<std::size_t>(operands.size(), 1);
        if (!m_use->subcommands.empty() && !isListed(one == 1 ? operands[0] : "", m_use->subcommands) &&
            !(one == 0 && m_arguments.has("--version -v"))) {
            refuse(
                concat("of ", quote(m_name), ", Jobgate follows only ", joined(split(m_use->subcommands, " "), ", ")));
            return;
        }
        switch (m_use->use) {
        case FileUse::None:
            return;
        case FileUse::Wraps:
            readWrapper();
            return;
        case FileUse::Shell:
        case FileUse::Interprets:
            readInterpreter();
            return;
        case FileUse::Reads:
            addAll(Kind::Read, operands);
            return;
        case FileUse::Converts:
            addAll(Kind::Read, operands.first(one));
            addAll(Kind::Write, operands.subspan(one));
            return;
        case FileUse::Searches:
            addAll(Kind::Read, operands.subspan(m_arguments.has("-e -f --regexp --file") ? 0 : one),
                   (m_name == "rg" ? !m_call.hasInput : m_arguments.has("-r -R --recursive")) ? "." : "");
            return;
        case FileUse::Scripted:
            readScripted(operands.subspan(m_name == "sed" && m_arguments.has("-e --expression") ? 0 : one));
            return;
        case FileUse::Tests:
            for (const std::string& operand : operands)
                add(Kind::Name, operand, true);
            return;
        case FileUse::Lists:
            addAll(m_arguments.has("-R") ? Kind::Find : Kind::List, operands, ".");
            return;
        case FileUse::Finds:
            readFind();
            return;
        case FileUse::Writes:
            addAll(Kind::Write, operands.subspan(m_name == "chmod" && operands.size() > 1 &&
                                                         !looksLikePath(operands[0]) && !m_arguments.has("-r -w -x")
                                                     ? 1
                                                     : 0));
            return;
        case FileUse::MakesFolders:
            addAll(Kind::MakeFolder, operands);
            return;
        case FileUse::Copies:
        case FileUse::Moves:
            readCopy(operands);
            return;
        case FileUse::Runs:
            readRunner(operands.subspan(m_use->subcommands.empty() ? 0 : one));
            return;
        case FileUse::Fetches:
            readFetch();
            return;
        case FileUse::Git:
            readGitUse(m_arguments, m_call.folder, m_reaches);
            return;
        }
    }

    void readWrapper()
    {
        const auto isAssignment = [](const Word& word) { return contains(word.text, "="); };
        const bool bare =
            m_name == "env" ? std::ranges::all_of(m_arguments.rest, isAssignment) : m_call.words.size() == 1;
        if (bare && isListed(m_name, "env set"))
            refuse("it prints the environment");
    }

    void readScripted(std::span<const std::string> files)
    {
        bool contained =
            files.size() == m_arguments.operands.size() || isSelfContained(m_name, m_arguments.operands[0]);
        for (const ProgramArguments::Option& option : m_arguments.options) {
            if (m_name == "sed" && option.isText)
                contained &= isSelfContained(m_name, option.value);
            // What follows `-i` is the name of a backup.
            if (isListed(option.name, "-i --in-place"))
                contained &= option.value.empty();
        }
        if (!contained)
            refuse(concat("its script for ", quote(m_name), " could open other files or run a command"));
        addAll(Kind::Read, files);
        if (m_arguments.has("-i --in-place"))
            addAll(Kind::Write, files);
    }

    void readFind()
    {
        std::erase_if(m_arguments.operands, [](std::string_view word) { return isListed(word, "( ) !"); });
        addAll(Kind::Find, m_arguments.operands, ".");
    }

    void readCopy(std::span<const std::string> operands)
    {
        for (const std::string& source : operands.first(operands.empty() ? 0 : operands.size() - 1)) {
            add(Kind::Read, source);
            if (m_use->use == FileUse::Moves)
                add(Kind::Write, source);
            std::error_code error;
            const bool intoFolder = std::filesystem::is_directory(pathFrom(m_call.folder, operands.back()), error);
            add(Kind::Write, intoFolder ? childPath(operands.back(), fileName(normalPath(source))) : operands.back());
        }
    }

    void readInterpreter()
    {
        const Words rest = m_arguments.rest;
        if ((m_use->use == FileUse::Shell && m_arguments.has("-c")) ||
            (rest.empty() && m_arguments.has("--version -V -v")))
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

    void readRunner(std::span<const std::string> operands)
    {
        if (m_call.hasInput && fileUseOf(m_name))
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

    void readRunnerWord(std::string_view word, bool isOptionValue)
    {
        if (containsAnyOf(word, "`") || contains(word, "$(") || contains(word, "${")) {
            refuse(concat("an argument of ", quote(m_name), " could run a command"));
        } else if (const std::size_t length = variableNameLength(word);
                   length > 0 && word.substr(length).starts_with('=')) {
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

    void readFetch()
    {
        if (m_name == "wget" && !m_arguments.has(m_use->outputOptions))
            refuse("without `-O`, `wget` chooses the file that it writes");
        std::vector<std::string> addresses = m_arguments.operands;
        for (const ProgramArguments::Option& option : m_arguments.options) {
            if (option.name == "--url")
                addresses.push_back(option.value);
        }
        for (const std::string& address : addresses) {
            if (folded(address).starts_with("file:") || address.starts_with('/'))
                refuse(concat(quote(m_name), " is given a file as its address"));
            else
                m_reaches.push_back({Kind::Host, address});
        }
    }

    const ProgramCall m_call;
    std::string m_name;
    Reaches& m_reaches;
    const ProgramUse* m_use = nullptr;
    ProgramArguments m_arguments;
};

} // namespace

void readProgramUse(const ProgramCall& call, Reaches& reaches)
{
    ProgramReader(call, reaches).read();
}

void readVariable(std::string_view assignment, const std::string& folder, Reaches& reaches)
{
    const std::string_view name = assignment.substr(0, assignment.find('='));
    const std::string_view value = assignment.substr(name.size() + 1);
    const bool searchPath = isListed(name, "PYTHONPATH NODE_PATH MYPYPATH");
    const bool plain =
        std::ranges::all_of(value, [](char c) { return isAlphanumeric(c) || containsAnyOf({&c, 1}, "_-.,:"); });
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

bool mayReachHosts(std::string_view program)
{
    const ProgramUse* use = fileUseOf(program);
    return !use || use->use == FileUse::Runs || use->use == FileUse::Interprets || use->use == FileUse::Fetches ||
           use->use == FileUse::Git;
}

} // namespace jobgate
