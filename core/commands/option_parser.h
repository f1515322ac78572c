#pragma once

#include "commands/programs.h"
#include "commands/shell/word.h"

namespace jobgate {

/// One word of a command, with the next if that is its value.
struct Argument {
    const Word& word;
    bool isOption = false;
    /// The letter that takes a value, as the `-o` of `-sSLo`; else the word up to any `=`.
    Word name = {};
    OptionKind kind = OptionKind::None;
    std::optional<Word> value = {};
    /// The letters of a cluster that take no value, as the `sSL` of `-sSLo`.
    std::string_view flags = {};
};

/// Cuts a program's words into options, values and operands, by its row of the table.
class OptionParser {
public:
    enum class Mode {
        /// As `getopt` does.
        Exact,
        /// Where the row may not fit the subcommand, or the program that gets the arguments in the end: a word that
        /// could be an option of its own is one, so that a credential or a host behind it is still seen.
        Lenient,
    };

    OptionParser(const Program& program, WordSpan words, Mode mode) : m_program(program), m_rest(words), m_mode(mode) {}

    std::optional<Argument> next();
    WordSpan rest() const { return m_rest; }
    /// Takes the first word of the rest as it is.
    const Word& take();

private:
    Argument wholeOption(const Word& word) const;
    void readCluster(Argument& option) const;
    bool takesNextWord(const Argument& option) const;

    const Program& m_program;
    WordSpan m_rest;
    Mode m_mode;
    bool m_optionsEnded = false;
};

/// A program's words, parsed exactly, with each letter of a cluster as an option.
struct ParsedArguments {
    struct Option {
        std::string name;
        OptionKind kind = OptionKind::None;
        /// For a letter that the table does not list: what follows it, which may be its value.
        Word value = {};
    };

    std::vector<Option> options;
    std::vector<std::string> operands;
    /// For a program that runs another: the words after its own, unparsed.
    WordSpan rest;

    /// Whether one of a space-separated list of options is given.
    bool has(std::string_view names) const;
    /// The first option of that kind, or null.
    const Option* find(OptionKind kind) const;
};

ParsedArguments parseArguments(const Program& program, WordSpan arguments);

} // namespace jobgate
