#include "base/paths.h"
#include "base/replacing.h"
#include "base/text.h"
#include "changes/draft.h"
#include "cli/support/workspace_options.h"
#include "policy/values/entry_keys.h"
#include "report/markup/widths.h"
#include "workspace/policies/policy_reader.h"
#include "workspace/scope.h"

#include <QDir>

namespace jobgate::cli {
namespace {

struct PolicyEditOptions {
    WorkspaceOptions workspace;
    std::string team;
    /// Arguments after the first value. As one list, CLI11 would strip the brackets from `[::1]` and `[a-z]x[0-9]`.
    std::function<std::vector<std::string>()> extras;
    bool wholeKey = false;
    std::string file;
    PolicyEdit edit;
};

std::string changeText(const FileChange& change, const std::vector<DiffLine>& lines, const Style& style)
{
    std::string text =
        concat(change.isNew() ? "Created " : "Changed ", style(Tone::Strong, printable(change.path())), "\n");
    const std::size_t width = lines.empty() ? 0 : concat(std::ranges::max(lines, {}, &DiffLine::number).number).size();
    for (const DiffLine& line : lines) {
        text += concat("  ", style(Tone::Dim, padded(concat(line.number), width)), " ");
        if (line.kind == DiffLine::Kind::Same)
            text += line.text.empty() ? "" : "  " + line.text;
        else
            text += line.kind == DiffLine::Kind::Added ? style(Tone::Good, "+ " + line.text)
                                                       : style(Tone::Bad, "- " + line.text);
        text += "\n";
    }
    return text;
}

/// The shell has put this user's home folder in place of `~`, and a policy is for everyone.
PolicyEdit withTildes(PolicyEdit edit)
{
    const std::string home = QDir::homePath().toStdString();
    for (std::string& value : edit.values) {
        if (home != "/" && isWithin(value, home))
            value.replace(0, home.size(), "~");
    }
    return edit;
}

std::map<std::string, std::string> filesOfValues(const std::vector<std::string>& values, const std::string& file)
{
    std::map<std::string, std::string> files;
    for (const std::string& value : file.empty() ? std::span<const std::string>() : values)
        files[value] = file;
    return files;
}

int runPolicyEdit(const PolicyEditOptions& options, const Session& session)
{
    using enum PolicyEdit::Action;
    const auto scope = scopeOf(options.workspace.request({}, session));
    const auto folder = scope ? teamFolder(options.team, scope->root, session) : scope.error();
    if (!folder)
        return session.fail(folder.error());
    PolicyEdit edit = options.edit;
    edit.folder = *folder;
    for (const std::string& extra : options.extras()) {
        if (extra.starts_with('-'))
            return session.fail({concat(quote(extra.substr(0, extra.find('='))), " is not an option of this command")});
        edit.values.push_back(extra);
    }
    edit.files = filesOfValues(edit.values, options.file);
    const auto key = keyNamed(edit.key);
    if (edit.action == Set && edit.values == std::vector<std::string>{"[]"})
        edit.values.clear();
    if (edit.action == Remove && edit.values.empty()) {
        // An unset shell variable must not take a whole list of bans away.
        if (key && (*key)->isList() && !options.wholeKey)
            return session.fail({concat("name the ", (*key)->noun, " to remove, or remove the whole key with --all")});
        edit.action = RemoveKey;
    }

    Draft draft(scope->root, scope->policyFile);
    auto notes = draft.apply({key == KeyId("toolchains") ? withTildes(edit) : edit});
    // An entry that is there may have been written out in full.
    if (!notes && key == KeyId("toolchains") && (edit.action == Remove || edit.action == Amend))
        notes = draft.apply({edit});
    if (!notes)
        return session.fail(notes.error());
    const auto scannerOver = [&] {
        const auto policies = PolicyReader{*scope, today()}.readOver(*PolicyTree::build({}, today()), {*folder});
        return policies ? policies->policyFor(*folder)->scanner() : policies.error().secrets->scanner;
    };
    const Scanner earlier = scannerOver();
    const auto saved = draft.save();
    if (!saved)
        return session.fail(saved.error());
    if (saved->empty())
        session.out.text << "Nothing changed: the policy says so already.\n";
    for (const FileChange& change : *saved)
        session.out.text << changeText(change, change.diff(1, earlier, scannerOver()), session.out.style);
    for (const std::string& note : *notes)
        session.out.text << note << "\n";
    if (const auto day = parseDate(edit.details.expires.value_or("")); day && *day < today() && edit.action != Remove)
        session.out.text << "That day has passed, so the entry allows nothing.\n";
    return 0;
}

void addDetailOptions(CLI::App& command, EntryDetails& details)
{
    const auto add = [&](std::string_view name, const char* type, std::optional<std::string>& detail) {
        const auto take = [&detail](const std::string& text) { detail = text; };
        const std::string help(helpOnDetail(name));
        return command.add_option_function<std::string>(concat("--", name), take, help)->type_name(type);
    };
    add("reason", "TEXT", details.reason);
    add("ticket", "ID", details.ticket);
    add("owner", "NAME", details.owner);
    add("expires", "DATE", details.expires)->description("The last day on which it holds, such as 2027-03-01");
}

void addRunnerOptions(CLI::App& command, EntryDetails& details)
{
    for (const EntryKey& key : runnerKeys) {
        const std::string name = "--" + withReplacements(key.name, {{"_", "-"}});
        const std::string help = concat("For a runner: ", folded(key.help.substr(0, 1)), key.help.substr(1));
        const auto take = [&details, key = std::string(key.name)](const std::string& text) {
            details.runner[key] = text;
        };
        if (key.name == "toolchains")
            command.add_flag_function(
                name + ",!--no-toolchains", [take](std::int64_t count) { take(count > 0 ? "true" : "false"); }, help);
        else
            command.add_option_function<std::string>(name, take, help)
                ->type_name(key.name == "endpoint" ? "URL" : "TEXT");
    }
}

void addPolicyEdit(Commands& commands, CLI::App& policy, PolicyEdit::Action action, const char* name, const char* help)
{
    auto [command, options] = commands.add(policy, name, help, runPolicyEdit);
    PolicyEdit& edit = options.edit;
    edit.action = action;
    command.add_option("KEY", edit.key, "A key of the policy, such as allowed_hosts")->type_name("")->required();
    options.extras = [parsed = &command] { return parsed->remaining(); };
    const auto takeFirst = [values = &edit.values](const std::string& first) { *values = {first}; };
    CLI::Option* values = command.allow_extras()
                              ->add_option_function<std::string>("VALUE", takeFirst, "One or more values")
                              ->type_name("...")
                              ->required(action != PolicyEdit::Action::Remove);
    addTeamOption(command, options.team);
    if (action == PolicyEdit::Action::Remove)
        command.add_flag("--all", options.wholeKey, "Remove the key itself, with all of its entries")->excludes(values);
    addDetailOptions(command, edit.details);
    command.add_option("--rule", edit.rule, "For an exception: the rule that it waives")->type_name("RULE");
    command.add_option("--card", edit.card, "For an exception: the cards that it covers")->type_name("PATTERN");
    command
        .add_option("--file", options.file,
                    "For an exception: the file, from the root, in which the scan found its value. Without --card, it "
                    "covers every card")
        ->type_name("PATH");
    if (action != PolicyEdit::Action::Remove)
        addRunnerOptions(command, edit.details);
    options.workspace.addPlaceTo(command);
}

} // namespace

void addPolicyEdits(Commands& commands, CLI::App& policy)
{
    using enum PolicyEdit::Action;
    addPolicyEdit(commands, policy, Add, "add", "Add entries to a list, and change no other byte");
    addPolicyEdit(commands, policy, Remove, "remove", "Remove entries, or a whole key");
    addPolicyEdit(commands, policy, Set, "set", "Set a budget, or make a list hold exactly these values; [] for none");
    addPolicyEdit(commands, policy, Amend, "amend",
                  "Change an entry's reason, ticket, owner, expiry or runner details; an empty one is removed");
}

} // namespace jobgate::cli
