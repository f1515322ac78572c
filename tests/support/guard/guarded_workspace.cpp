#include "support/guard/guarded_workspace.h"

#include "base/text.h"
#include "runs/log_names.h"
#include "runs/run_file.h"

namespace jobgate::test {

GuardedWorkspace::GuardedWorkspace(CardKeys changes)
{
    for (const auto& [name, value] : {std::pair{"HOME", home.path()}, {"XDG_STATE_HOME", home.path() / "state"}}) {
        m_environment[name] = qgetenv(name);
        qputenv(name, value.c_str());
    }
    write("jobgate.yaml",
          "allowed_tools: [read_file, list_dir, search_files, find_files, write_file, edit_file, shell,\n"
          "  web_fetch, move_file, mcp__notes__lookup]\n"
          "allowed_hosts: [docs.corp.example]\n"
          "readable_paths: [docs/]\n");
    write("src/page.py", "def page():\n    return 1\n");
    write("src/pricing.py", "MARGIN = 0.4\n");
    write("tests/test_page.py", "def test_page():\n    pass\n");
    write("docs/guide.md", "# Guide\n");
    write("local_drafts/notes.md", "Notes\n");
    write(".env", "MODE=live\n");
    home.write("diary.txt", "Private\n");
    writeCard(changes);
    git({"init", "-q"});
}

GuardedWorkspace::~GuardedWorkspace()
{
    for (const auto& [name, value] : m_environment)
        qputenv(name.c_str(), value);
}

void GuardedWorkspace::writeCard(CardKeys changes) const
{
    std::map<std::string, std::string> keys = changes;
    keys.insert({{"goal", "Fix paging"},
                 {"data_class", "public_repo"},
                 {"side_effect", "local_write"},
                 {"files", "[src/page.py, tests/test_page.py, src/new.py]"},
                 {"host_class", "free_inference"},
                 {"allowed_tools", "[read_file, list_dir, search_files, find_files, write_file, edit_file, shell, "
                                   "web_fetch, move_file, mcp__notes__lookup]"},
                 {"output_sink", "local_drafts/"},
                 {"sla", "none"},
                 {"human_merge", "required"},
                 {"max_wall_clock_s", "600"},
                 {"max_tool_calls", "1000"},
                 {"assumption_policy", "refuse_if_unspecified"}});
    std::string text;
    for (const auto& [key, value] : keys)
        text += value.empty() ? "" : concat(key, ": ", value, "\n");
    write(card, text);
}

std::filesystem::path GuardedWorkspace::logPath() const
{
    agreeOnLogFolder(cardPath());
    const auto file = RunFile::of(cardPath());
    if (const auto lock = file->lock(); !lock)
        throw std::runtime_error(lock.error().message);
    return file->path();
}

std::string GuardedWorkspace::filledIn(std::string_view text) const
{
    return QString::fromUtf8(text)
        .replace("@ROOT@", path().c_str())
        .replace("@HOME@", home.path().c_str())
        .toStdString();
}

std::string GuardedWorkspace::token()
{
    return concat("gh", "p_", "x7Kq2mVb9Lr4Tz8Wc1Nd", "6Hs3Jf5Yg0PaUeQi");
}

} // namespace jobgate::test
