#pragma once

#include "guard/program_arguments.h"
#include "guard/program_reaches.h"
#include "runtime/programs.h"

namespace jobgate {

/// The workings of `readProgramUse`.
class ProgramReader {
public:
    ProgramReader(const ProgramCall& call, Reaches& reaches)
        : m_call(call), m_name(programName(call.words.front().text)), m_reaches(reaches)
    {
    }

    void read();

private:
    using Kind = Reach::Kind;

    void refuse(std::string cause);
    void add(Kind kind, std::string_view path, bool doubtful = false);
    void addAll(Kind kind, std::span<const std::string> paths, std::string_view fallback = {});
    void readOptions();
    void readOperands();
    void readWrapper();
    void readScripted(std::span<const std::string> files);
    void readSearch(std::span<const std::string> files);
    void readChange(std::span<const std::string> operands);
    void readFind();
    void readCopy(std::span<const std::string> operands);
    void readFetch();

    // Programs that run code, in runner_reaches.cpp.
    void addCode(std::string_view path, bool doubtful);
    void readInner(Words words);
    void readInterpreter();
    void readRunner(std::span<const std::string> operands);
    void readRunnerWord(std::string_view word, bool isOptionValue);

    const ProgramCall m_call;
    std::string m_name;
    Reaches& m_reaches;
    const ProgramUse* m_use = nullptr;
    ProgramArguments m_arguments;
};

} // namespace jobgate
