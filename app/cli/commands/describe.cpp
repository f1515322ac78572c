#include "cli/commands/commands.h"
#include "cli/reference/outline.h"
#include "cli/reference/outline_of.h"
#include "report/about.h"
#include "report/schemas/schemas.h"

// The commands with which Jobgate describes itself to editors, shells and `man`.
namespace jobgate::cli {
namespace {

struct Choice {
    std::string name;
    const CLI::App* program = nullptr;
};

int runSchema(const Choice& choice, const Session& session)
{
    session.out.text << std::ranges::find(schemaKinds, choice.name, &SchemaKind::name)->write();
    return 0;
}

struct Shell {
    std::string_view name;
    std::string (*completions)(const CommandOutline& program);
};

constexpr auto shells =
    std::to_array<Shell>({{"bash", bashCompletions}, {"zsh", zshCompletions}, {"fish", fishCompletions}});

int runCompletions(const Choice& choice, const Session& session)
{
    session.out.text << std::ranges::find(shells, choice.name, &Shell::name)->completions(outlineOf(*choice.program));
    return 0;
}

int runManual(const Choice& choice, const Session& session)
{
    session.out.text << manualPage(outlineOf(*choice.program), programVersion());
    return 0;
}

} // namespace

void addDescriptions(Commands& commands)
{
    auto [schema, kind] = commands.add(commands.app, "schema", "Print a JSON Schema for your editor", runSchema);
    schema.add_option("KIND", kind.name, "The kind of file")->type_name("")->required()->check(oneOf(schemaKinds));
    schema.footer("With it, an editor completes keys and values, and marks mistakes as you type. Save it, and name it "
                  "on a YAML file's first line:\n`# yaml-language-server: $schema=../card.schema.json`");

    auto [completions, shell] =
        commands.add(commands.app, "completions", "Print a shell's completion script", runCompletions);
    shell.program = &commands.app;
    completions.add_option("SHELL", shell.name, "Your shell")->type_name("")->required()->check(oneOf(shells));
    completions.footer("In ~/.bashrc: `source <(jobgate completions bash)`\n"
                       "In ~/.zshrc, after compinit: `source <(jobgate completions zsh)`\n"
                       "In config.fish: `jobgate completions fish | source`");

    auto [manual, page] = commands.add(commands.app, "manual", "Print the manual page, in roff", runManual);
    page.program = &commands.app;
    manual.footer("To read it: `jobgate manual | man -l -`");
}

} // namespace jobgate::cli
