#include "guard/program_reaches.h"

#include "base/paths.h"
#include "guard/git_reaches.h"
#include "guard/program_reader.h"
#include "policy/entry.h"
#include "runtime/shapes.h"

#include <filesystem>

namespace jobgate {

void ProgramReader::read()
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

void ProgramReader::refuse(std::string cause)
{
    m_reaches.push_back({Kind::NotUnderstood, std::move(cause)});
}

void ProgramReader::add(Kind kind, std::string_view path, bool doubtful)
{
    if (path != "-" && !path.empty())
        m_reaches.push_back({kind, pathFrom(m_call.folder, path), doubtful});
}

void ProgramReader::addAll(Kind kind, std::span<const std::string> paths, std::string_view fallback)
{
    for (const std::string& path : paths)
        add(kind, path, kind == Kind::Read && isNumber(path));
    if (paths.empty())
        add(kind, fallback);
}

void ProgramReader::readOptions()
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

void ProgramReader::readOperands()
{
    const std::span<const std::string> operands = m_arguments.operands;
    const std::size_t one = std::min<std::size_t>(operands.size(), 1);
    if (!m_use->subcommands.empty() && !isListed(one == 1 ? operands[0] : "", m_use->subcommands) &&
        (one == 1 || !m_arguments.has("--version -v"))) {
        refuse(concat("of ", quote(m_name), ", Jobgate follows only ", joined(split(m_use->subcommands, " "), ", ")));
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
        readSearch(operands.subspan(m_arguments.has("-e -f --regexp --file") ? 0 : one));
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
        readChange(operands);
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

void ProgramReader::readWrapper()
{
    const auto setsVariable = [](const Word& word) { return contains(word.text, "="); };
    const bool bare = m_name == "env" ? std::ranges::all_of(m_arguments.rest, setsVariable) : m_call.words.size() == 1;
    if (bare && isListed(m_name, "env set"))
        refuse("it prints the environment");
}

void ProgramReader::readScripted(std::span<const std::string> files)
{
    bool contained = files.size() == m_arguments.operands.size() || isSelfContained(m_name, m_arguments.operands[0]);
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

void ProgramReader::readSearch(std::span<const std::string> files)
{
    // Without files, `rg` searches the folder unless its input is a pipe that does not carry its patterns.
    const bool searchesFolder = m_name == "rg" ? m_call.input != ProgramInput::Pipe || m_arguments.has("-f --file")
                                               : m_arguments.has("-r -R --recursive");
    addAll(Kind::Read, files, searchesFolder ? "." : "");
}

void ProgramReader::readChange(std::span<const std::string> operands)
{
    const bool startsWithMode =
        m_name == "chmod" && operands.size() > 1 && !looksLikePath(operands[0]) && !m_arguments.has("-r -w -x");
    addAll(Kind::Write, operands.subspan(startsWithMode ? 1 : 0));
}

void ProgramReader::readFind()
{
    std::erase_if(m_arguments.operands, [](std::string_view word) { return isListed(word, "( ) !"); });
    addAll(Kind::Find, m_arguments.operands, ".");
}

void ProgramReader::readCopy(std::span<const std::string> operands)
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

void ProgramReader::readFetch()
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

void readProgramUse(const ProgramCall& call, Reaches& reaches)
{
    ProgramReader(call, reaches).read();
}

bool mayReachHosts(std::string_view program)
{
    const ProgramUse* use = fileUseOf(program);
    return !use || use->use == FileUse::Runs || use->use == FileUse::Interprets || use->use == FileUse::Fetches ||
           use->use == FileUse::Git;
}

} // namespace jobgate
