#include "base/text.h"
#include "cli/reference/outline.h"

#include <array>

namespace jobgate::cli {
namespace {

constexpr std::string_view bashOpening = R"(# Completions for bash, from `jobgate completions bash`.
_jobgate() {
    # By command and then by option, or by an argument's position: a kind of value, and set words.
    local -A offers=(
)";

constexpr std::string_view bashClosing = R"bash(    )
    local command=jobgate option='' position=0 ended='' word
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $option ]]; then
            [[ $word == = ]] || option=
        elif [[ $word == -* && ! $ended ]]; then
            [[ $word == -- ]] && ended=yes
            [[ ${offers[$command $word]-} ]] && option=$word
        elif [[ ${offers[$command $word:options]-} ]]; then
            command+=" $word"
        else
            position=$((position + 1))
        fi
    done

    local typed=${COMP_WORDS[COMP_CWORD]} offer
    if [[ $option ]]; then
        offer=${offers[$command $option]}
        typed=${typed#=}
    elif [[ $typed == -* && ! $ended ]]; then
        offer=${offers[$command:options]}
    else
        offer=${offers[$command:$position]-${offers[$command:more]-}}
    fi

    local kind=${offer%% *}
    [[ $kind == files || $kind == folders ]] && compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(
        compgen -W "${offer#"$kind"}" -- "$typed"
        case $kind in
        files) compgen -f -- "$typed" ;;
        folders) compgen -d -- "$typed" ;;
        programs) compgen -c -- "$typed" ;;
        refs)
            git for-each-ref --format='%(refname:short)' 2>/dev/null | while read -r word; do
                [[ $word == "$typed"* ]] && printf '%q\n' "$word"
            done
            ;;
        esac
    )
}
complete -F _jobgate jobgate
)bash";

std::string bashOffer(std::string_view key, Offer offer, const std::vector<std::string>& words)
{
    constexpr std::array kinds{"words", "files", "folders", "refs", "programs"};
    return concat("        ['", key, "']='", kinds.at(static_cast<std::size_t>(offer)), words.empty() ? "" : " ",
                  joined(words, " "), "'\n");
}

std::string bashOffers(const CommandOutline& command)
{
    std::string out;
    std::vector<std::string> options;
    int position = 0;
    for (const Parameter& parameter : command.parameters) {
        if (parameter.isArgument()) {
            out += bashOffer(concat(command.path, ":", position++), parameter.offer, parameter.words);
            if (parameter.repeats)
                out += bashOffer(command.path + ":more",
                                 parameter.offer == Offer::Programs ? Offer::Files : parameter.offer, parameter.words);
            continue;
        }
        options.push_back(parameter.option);
        if (!parameter.placeholder.empty())
            out += bashOffer(concat(command.path, " ", parameter.option), parameter.offer, parameter.words);
    }
    std::vector<std::string> names;
    std::ranges::transform(command.commands, std::back_inserter(names), &CommandOutline::name);
    if (!names.empty())
        out += bashOffer(command.path + ":0", Offer::Nothing, names);
    return out + bashOffer(command.path + ":options", Offer::Nothing, options);
}

} // namespace

std::string bashCompletions(const CommandOutline& program)
{
    std::string out(bashOpening);
    for (const CommandOutline* command : program.flattened())
        out += bashOffers(*command);
    return out.append(bashClosing);
}

} // namespace jobgate::cli
