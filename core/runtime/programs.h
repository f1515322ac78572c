#pragma once

#include <string_view>

namespace jobgate {

/// What a program does with its arguments, as far as a gate needs to know.
enum class Role {
    /// Any argument may be a command that it runs.
    Unknown,
    /// Runs no argument.
    Plain,
    /// Its arguments are text to print.
    Printer,
    /// Its first operand is a pattern or a little program, and the rest are files.
    Searcher,
    /// Its operands are addresses.
    Fetcher,
    /// Its first operand is a host, followed by a port or a remote command.
    Connector,
    /// An operand with a colon is a path on another host.
    Copier,
    /// Its `-h` names a host.
    Client,
    Container,
    Git,
    /// Its operands are import paths, which are fetched only by some subcommands.
    GoTool,
    /// Each of its operands is a task to run, wherever it stands.
    TaskRunner,
    /// Runs the rest of its arguments as a command.
    Wrapper,
    Shell,
    /// A shell whose language we do not read.
    ForeignShell,
};

struct Program {
    /// Separated by spaces, as are the lists of options.
    std::string_view names;
    Role role = Role::Unknown;
    /// Options that take the next argument as their value, as do those of the lists below.
    std::string_view valueOptions = {};
    /// Those whose value is a host, a user, `user:password`, and text that is no path or command.
    std::string_view hostOptions = {};
    std::string_view userOptions = {};
    std::string_view loginOptions = {};
    std::string_view textOptions = {};
    /// And those whose value is a port, or a count of retries.
    std::string_view portOptions = {};
    std::string_view retryOptions = {};
    /// How operands start that are in the program's own notation, though they look like paths.
    std::string_view notation = {};
    /// The subcommand whose operand is a credential.
    std::string_view loginCommand = {};
    /// It changes the files that its operands name.
    bool writes = false;
    /// For a wrapper, the operands before the command; for a program that reaches hosts, its usual port.
    int number = 0;

    bool takesValue(std::string_view option) const;
};

/// What is known about a program, by its `programName`.
const Program& programCalled(std::string_view name);

} // namespace jobgate
