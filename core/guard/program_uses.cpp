#include "guard/program_uses.h"

#include "base/text.h"

#include <QRegularExpression>

#include <array>

namespace jobgate {
namespace {

constexpr std::string_view runnerOutputs = "-o --output --output-file --outputFile --outDir --junitxml --junit-xml";
constexpr std::string_view runnerCode = "--eval -E -exec -toolexec --exec --pdb --trace --script-shell --node-options "
                                        "--showlocals --pyargs";

constexpr auto programUses = std::to_array<ProgramUse>({
    {.names = "echo true false : pwd sleep seq basename dirname which uname nproc whoami id tr exit wait",
     .use = FileUse::None},
    {.names = "printf", .use = FileUse::None, .barredOptions = "-v"},
    {.names = "date",
     .use = FileUse::None,
     .textOptions = "-d --date",
     .barredOptions = "-f -r -s --file --reference --set"},
    {.names = "set", .use = FileUse::Wraps, .textOptions = "-o", .onlyOptions = "-e -u -x -o"},
    {.names = "env nohup command exec npx", .use = FileUse::Wraps, .onlyOptions = "-v --no-install"},
    {.names = "timeout nice time", .use = FileUse::Wraps, .textOptions = "-k -s -n", .onlyOptions = "-k -s -n -p -v"},
    {.names = "sh bash dash",
     .use = FileUse::Shell,
     .textOptions = "-o",
     .onlyOptions = "-c -l -e -u -x -n -o --version"},

    {.names = "cat tac nl wc od cmp comm rev fold expand strings base64 stat realpath",
     .use = FileUse::Reads,
     .barredOptions = "--files0-from"},
    {.names = "head tail", .use = FileUse::Reads, .textOptions = "-n -c --lines --bytes"},
    {.names = "cut paste column", .use = FileUse::Reads, .textOptions = "-d -f -c -b --delimiter --fields"},
    {.names = "diff", .use = FileUse::Reads, .textOptions = "-U -I"},
    {.names = "file", .use = FileUse::Reads, .barredOptions = "-f -m -C --files-from --magic-file"},
    {.names = "md5sum sha1sum sha256sum sha512sum", .use = FileUse::Reads, .barredOptions = "-c --check"},
    {.names = "sort",
     .use = FileUse::Reads,
     .textOptions = "-k -t --key --field-separator",
     .outputOptions = "-o -T --output --temporary-directory",
     .barredOptions = "--files0-from --compress-program"},
    {.names = "uniq", .use = FileUse::Converts, .textOptions = "-f -s -w"},

    // An unknown option of these could take the pattern or the folder as its value, and change what is searched.
    {.names = "grep egrep fgrep",
     .use = FileUse::Searches,
     .textOptions = "-A -B -C -m --max-count --include --exclude --exclude-dir",
     .onlyOptions =
         "-A -B -C -m -e -f -E -F -G -P -H -I -L -R -a -b -c -h -i -l -n -o -q -r -s -v -w -x "
         "--max-count --include --exclude --exclude-dir --regexp --file --context --color --count --recursive "
         "--extended-regexp --fixed-strings --ignore-case --invert-match --line-number --only-matching --quiet "
         "--word-regexp --files-with-matches"},
    {.names = "rg",
     .use = FileUse::Searches,
     .textOptions = "-A -B -C -m -M -r --max-count --context --max-depth --color --replace --sort",
     .onlyOptions = "-A -B -C -m -M -r -e -f -g -t -T -F -H -N -P -S -U -c -i -l -n -o -q -s -u -v -w -x "
                    "--max-count --context --max-depth --color --replace --sort --regexp --file --glob --type --count "
                    "--fixed-strings --ignore-case --smart-case --line-number --no-heading --hidden --no-ignore --json "
                    "--files-with-matches"},
    {.names = "sed",
     .use = FileUse::Scripted,
     .textOptions = "-e --expression",
     .onlyOptions = "-n -e -E -r -i -s -z --quiet --expression --in-place --regexp-extended"},
    {.names = "awk gawk mawk", .use = FileUse::Scripted, .textOptions = "-F -v", .onlyOptions = "-F -v"},
    {.names = "jq", .use = FileUse::Scripted, .onlyOptions = "-r -c -e -s -S -n -j -M --raw-output --compact-output"},

    {.names = "test [", .use = FileUse::Tests},
    {.names = "ls", .use = FileUse::Lists, .onlyOptions = "-a -A -d -F -h -i -l -p -r -R -s -S -t --all --color"},
    {.names = "tree", .use = FileUse::Finds, .textOptions = "-L -I -P", .onlyOptions = "-L -I -P -a -d -f"},
    {.names = "find",
     .use = FileUse::Finds,
     .textOptions = "-name -iname -path -type -maxdepth -mindepth -size -mtime",
     .onlyOptions = "-name -iname -path -type -maxdepth -mindepth -size -mtime -not -o -a -print -prune -empty"},

    {.names = "tee rm rmdir", .use = FileUse::Writes, .barredOptions = "--parents"},
    {.names = "chmod", .use = FileUse::Writes, .onlyOptions = "-R -v -r -w -x"},
    {.names = "touch truncate", .use = FileUse::Writes, .textOptions = "-s -d -t", .barredOptions = "--reference"},
    {.names = "mkdir", .use = FileUse::MakesFolders, .onlyOptions = "-p -v --parents"},
    {.names = "cp", .use = FileUse::Copies, .onlyOptions = "-r -R -f -n -p -v -i --recursive --force"},
    {.names = "mv", .use = FileUse::Moves, .onlyOptions = "-f -n -v -i --force"},

    {.names = "python pypy", .use = FileUse::Interprets, .onlyOptions = "-m -u -B -q -I -O -V --version"},
    {.names = "node", .use = FileUse::Interprets, .onlyOptions = "--test --check -v --version --no-warnings"},
    {.names = "ruby perl php lua rscript", .use = FileUse::Interprets, .onlyOptions = "-w --version"},
    {.names =
         "pytest py.test unittest py_compile mypy pyright flake8 pylint ruff black isort tox jest vitest mocha tsc "
         "eslint prettier rspec rubocop phpunit ctest shellcheck make",
     .use = FileUse::Runs,
     .textOptions = "-k -m -t --grep --testNamePattern",
     .outputOptions = runnerOutputs,
     .barredOptions = runnerCode},
    {.names = "npm pnpm yarn",
     .use = FileUse::Runs,
     .barredOptions = runnerCode,
     .subcommands = "test t run lint build"},
    {.names = "go cargo mvn gradle dotnet",
     .use = FileUse::Runs,
     .textOptions = "-run",
     .outputOptions = runnerOutputs,
     .barredOptions = "-exec -toolexec -vettool --config",
     .subcommands = "test build check vet clippy compile verify"},

    {.names = "curl",
     .use = FileUse::Fetches,
     .textOptions = "-X -m -A --request --max-time --connect-timeout --retry --url",
     .outputOptions = "-o --output",
     .onlyOptions = "-s -S -f -L -i -I -G -X -m -A -o -H -d --silent --show-error --fail --location --include --head "
                    "--get --request --max-time --connect-timeout --retry --url --output --header --data --json "
                    "--compressed"},
    {.names = "wget",
     .use = FileUse::Fetches,
     .textOptions = "-T --timeout",
     .outputOptions = "-O --output-document",
     .onlyOptions = "-q -O -T --quiet --timeout --output-document"},
    {.names = "git",
     .use = FileUse::Git,
     .textOptions = "-n -L -U",
     .onlyOptions = "-s -b -n -L -U -w --short --branch --porcelain --stat --name-only --name-status --cached --staged "
                    "--oneline --no-pager --no-color --show-current --show-toplevel --abbrev-ref",
     .subcommands = "status diff log blame rev-parse branch"},
});

bool isSelfContainedSed(std::string_view script)
{
    // Addresses, then a command that only prints or deletes, or a substitution without the flags `w` and `e`.
    static const QRegularExpression plain(QRegularExpression::anchoredPattern(
        R"((?(DEFINE)(?<set>\[\^?\]?(?:\[:\w+:\]|[^\]\[\n])*+\]))"
        R"((?<at>[+~]?\d+|\$|/(?:\\.|(?&set)|[^/\\\[\n])*+/I?)))"
        R"((?:[\s;]*+(?:(?&at)(?:[,~](?&at))?)?\s*+!?\s*+(?:[{}]|(?:[pdqnNPD=]|)"
        R"(s(?<mark>[/|#,@:!])(?:\\.|(?&set)|(?!\k<mark>)[^\\\[\n])*+\k<mark>(?:\\.|(?!\k<mark>)[^\\\n])*+\k<mark>)"
        R"([gipI\d]*+)(?=\s*(?:[;}\n]|$))))*+[\s;]*)"));
    return plain.match(QString::fromUtf8(script)).hasMatch();
}

} // namespace

const ProgramUse* fileUseOf(std::string_view name)
{
    if (name.starts_with("python") || name.starts_with("pypy"))
        name = name.substr(0, name.find_last_not_of("0123456789.") + 1);
    const auto* found =
        std::ranges::find_if(programUses, [&](const ProgramUse& use) { return isListed(name, use.names); });
    return found == programUses.end() ? nullptr : found;
}

const ProgramUse& vouchedProgramUse()
{
    return *fileUseOf("make");
}

bool isSelfContained(std::string_view program, std::string_view script)
{
    if (program == "sed")
        return isSelfContainedSed(script);
    const auto has = [&](std::string_view words) {
        return std::ranges::any_of(split(words, " "), [&](std::string_view word) { return contains(script, word); });
    };
    if (program == "jq")
        return !has("env ENV import include modulemeta");
    const std::string_view output = script.substr(std::min(script.find("print"), script.size()));
    return !has("getline system ARGV ENVIRON SYMTAB @") && !containsAnyOf(output, ">|");
}

} // namespace jobgate
