#include "runtime/programs.h"

#include "base/text.h"

#include <array>

namespace jobgate {
namespace {

constexpr auto knownPrograms = std::to_array<Program>({
    {.names = "sh bash dash zsh ksh ash", .role = Role::Shell, .valueOptions = "-o -O --rcfile --init-file"},
    {.names = "cmd powershell pwsh fish csh tcsh nu", .role = Role::ForeignShell},

    {.names = "nohup setsid builtin command busybox chronic unbuffer npx", .role = Role::Wrapper},
    {.names = "exec", .role = Role::Wrapper, .valueOptions = "-a"},
    {.names = "env", .role = Role::Wrapper, .valueOptions = "-C --chdir", .textOptions = "-u --unset"},
    {.names = "nice ionice stdbuf", .role = Role::Wrapper, .valueOptions = "-n -c -i -o -e --adjustment"},
    {.names = "time", .role = Role::Wrapper, .valueOptions = "-o --output", .textOptions = "-f --format"},
    {.names = "timeout", .role = Role::Wrapper, .valueOptions = "-k -s --kill-after --signal", .number = 1},
    {.names = "flock", .role = Role::Wrapper, .valueOptions = "-w -E --timeout --wait", .number = 1},
    {.names = "xargs",
     .role = Role::Wrapper,
     .valueOptions = "-a -n -L -P -s --arg-file --max-args --max-procs",
     .textOptions = "-d -E -I --delimiter"},
    {.names = "sudo doas runuser",
     .role = Role::Wrapper,
     .valueOptions = "-g -C -D --group --chdir",
     .userOptions = "-u --user",
     .textOptions = "-p"},

    {.names = "curl",
     .role = Role::Fetcher,
     .valueOptions = "-b -c -C -d -D -E -F -H -K -m -o -r -T -y -Y -z --cacert --cert --config --connect-timeout "
                     "--cookie --cookie-jar --data --data-binary --data-raw --data-urlencode --dump-header --form "
                     "--header --json --key --limit-rate --max-redirs --max-time --output --output-dir --range "
                     "--retry-delay --retry-max-time --unix-socket --upload-file",
     .hostOptions = "-x --proxy --preproxy --socks5 --socks5-hostname --url --resolve --connect-to --doh-url",
     .loginOptions = "-u -U --user --proxy-user --oauth2-bearer",
     .textOptions = "-A -e -w -X --proto --referer --request --user-agent --write-out"},
    {.names = "wget",
     .role = Role::Fetcher,
     .valueOptions = "-a -e -i -l -o -O -P -T -w --body-data --body-file --directory-prefix --header --input-file "
                     "--level --output-document --output-file --post-data --post-file --timeout --wait",
     .textOptions = "-A -R -U --accept --method --reject --user-agent",
     .retryOptions = "-t"},
    {.names = "ping ping6 dig nslookup traceroute", .role = Role::Fetcher, .valueOptions = "-c -i -t -w -W"},
    {.names = "nc ncat netcat telnet", .role = Role::Connector, .valueOptions = "-i -p -q -s -w", .hostOptions = "-x"},
    {.names = "ftp", .role = Role::Connector, .number = 21},
    {.names = "ssh sftp",
     .role = Role::Connector,
     .valueOptions = "-b -c -D -E -F -i -l -L -o -R",
     .hostOptions = "-J -W",
     .portOptions = "-p -P",
     .number = 22},
    {.names = "scp",
     .role = Role::Copier,
     .valueOptions = "-c -F -i -l -o",
     .hostOptions = "-J",
     .portOptions = "-P",
     .number = 22},
    {.names = "ssh-keyscan", .role = Role::Fetcher, .valueOptions = "-f -t -T", .portOptions = "-p", .number = 22},
    {.names = "rsync", .role = Role::Copier, .valueOptions = "-e --rsh", .number = 22},
    {.names = "psql pg_dump pg_isready pg_restore",
     .role = Role::Client,
     .hostOptions = "-h",
     .portOptions = "-p",
     .number = 5432},
    {.names = "mysql mariadb mysqldump",
     .role = Role::Client,
     .hostOptions = "-h",
     .portOptions = "-P",
     .number = 3306},
    {.names = "redis-cli",
     .role = Role::Client,
     .hostOptions = "-h",
     .loginOptions = "-a --pass",
     .portOptions = "-p",
     .number = 6379},
    {.names = "sshpass", .loginOptions = "-p"},
    {.names = "docker podman nerdctl",
     .role = Role::Container,
     .hostOptions = "-H",
     .userOptions = "-u --user",
     .textOptions = "-t --tag",
     .portOptions = "-p --publish"},

    {.names = "git",
     .role = Role::Git,
     .valueOptions = "-C -c --git-dir --work-tree --namespace --config-env",
     .textOptions = "-m -S -G --message --grep --author --format --pretty"},
    {.names = "grep egrep fgrep rg ag",
     .role = Role::Searcher,
     .valueOptions = "-A -B -C -f -m --file --max-count --context",
     .textOptions = "-e -g -t -T --regexp --glob --type"},
    {.names = "sed", .role = Role::Searcher, .valueOptions = "-f --file", .textOptions = "-e --expression"},
    {.names = "awk gawk jq yq",
     .role = Role::Searcher,
     .valueOptions = "-f -v --file --from-file",
     .textOptions = "-F"},
    {.names = "echo printf", .role = Role::Printer},
    {.names = "go goimports", .role = Role::GoTool, .textOptions = "-run -bench -skip -coverpkg -local"},
    {.names = "mvn gradle make", .role = Role::TaskRunner},
    {.names = "bazel bazelisk buck2 xmllint", .notation = "//"},
    {.names = "dotnet msbuild", .notation = "/p:"},
    {.names = "find", .textOptions = "-name -iname -path -regex -printf"},
    {.names = "python python2 python3", .textOptions = "-m"},
    {.names = "cut tr sort", .role = Role::Plain, .textOptions = "-d"},
    {.names = "pytest", .role = Role::Plain, .textOptions = "-k -m -p"},
    {.names = "cat cd cmp diff du file head ls man stat tail test type uniq wc which [ [[", .role = Role::Plain},
    {.names = "chmod cp ln mkdir mv rm rmdir tee touch", .role = Role::Plain, .writes = true},
    {.names = "install", .writes = true},
    {.names = "cargo vault", .loginCommand = "login"},
});

} // namespace

bool Program::takesValue(std::string_view option) const
{
    return std::ranges::any_of(
        std::array{valueOptions, hostOptions, userOptions, loginOptions, textOptions, portOptions, retryOptions},
        [&](std::string_view options) { return isListed(option, options); });
}

const Program& programCalled(std::string_view name)
{
    static constexpr Program unknown;
    static const StringMap<const Program*> byName = [] {
        StringMap<const Program*> map;
        for (const Program& program : knownPrograms) {
            for (const std::string_view each : split(program.names, " "))
                map.emplace(each, &program);
        }
        return map;
    }();
    const auto found = byName.find(name);
    return found == byName.end() ? unknown : *found->second;
}

} // namespace jobgate
