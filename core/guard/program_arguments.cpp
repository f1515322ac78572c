#include "guard/program_arguments.h"

#include "base/text.h"
#include "runtime/programs.h"

namespace jobgate {
namespace {

class ArgumentSorter {
public:
    ArgumentSorter(std::string_view program, const ProgramUse& use, Words words)
        : m_known(programCalled(program)), m_use(use), m_words(words), m_isFind(program == "find")
    {
    }

    ProgramArguments sort()
    {
        const bool runsAnother =
            m_use.use == FileUse::Wraps || m_use.use == FileUse::Shell || m_use.use == FileUse::Interprets;
        for (bool ended = false; !m_words.empty();) {
            const bool isOperand = ended || !m_words.front().isOption();
            if (isOperand && runsAnother)
                break;
            const std::string& text = take();
            if (isOperand)
                m_sorted.operands.push_back(text);
            else if (text == "--")
                ended = true;
            else if (text[1] == '-' || m_isFind || (m_use.use == FileUse::Runs && isLongName(text)))
                readLong(text);
            else
                readCluster(text);
        }
        m_sorted.rest = m_words;
        return std::move(m_sorted);
    }

private:
    const std::string& take() { return std::exchange(m_words, m_words.subspan(1)).front().text; }

    /// Some tools write long options with one dash.
    bool isLongName(std::string_view text) const
    {
        const std::string_view name = text.substr(0, text.find('='));
        return isListed(name, m_use.textOptions) || isListed(name, m_use.barredOptions);
    }

    bool isText(std::string_view name) const
    {
        return isListed(name, m_use.textOptions) ||
               (m_use.use == FileUse::Searches && isListed(name, m_known.textOptions));
    }

    bool takesValue(std::string_view name) const
    {
        const bool sharedKnowledge = m_use.use == FileUse::Searches || m_use.use == FileUse::Fetches;
        return isText(name) || isListed(name, m_use.outputOptions) || (sharedKnowledge && m_known.takesValue(name));
    }

    void add(const std::string& name, std::string value)
    {
        m_sorted.options.push_back({name, std::move(value), isText(name)});
    }

    void readLong(const std::string& text)
    {
        const std::size_t equals = text.find('=');
        if (equals != std::string::npos)
            add(text.substr(0, equals), text.substr(equals + 1));
        else
            add(text, takesValue(text) && !m_words.empty() ? take() : "");
    }

    void readCluster(const std::string& text)
    {
        for (std::size_t i = 1; i < text.size(); ++i) {
            const std::string name{'-', text[i]};
            const std::string rest = text.substr(i + 1, longestValue);
            if (isDigit(text[i]))
                continue;
            if (takesValue(name)) {
                add(name, rest.empty() && !m_words.empty() ? take() : text.substr(i + 1));
                return;
            }
            // What follows an option that we know nothing of may be its value.
            add(name, i < longestCluster ? rest : "");
            if (!rest.empty() && !isAlphanumeric(rest[0]))
                return;
        }
    }

    static constexpr std::size_t longestCluster = 16;
    static constexpr std::size_t longestValue = 4096;

    const Program& m_known;
    const ProgramUse& m_use;
    Words m_words;
    bool m_isFind;
    ProgramArguments m_sorted;
};

} // namespace

bool ProgramArguments::has(std::string_view names) const
{
    return std::ranges::any_of(options, [&](const Option& option) { return isListed(option.name, names); });
}

ProgramArguments sortArguments(std::string_view program, const ProgramUse& use, Words arguments)
{
    return ArgumentSorter(program, use, arguments).sort();
}

std::string_view optionNotUnderstood(const ProgramUse& use, const ProgramArguments& arguments)
{
    for (const ProgramArguments::Option& option : arguments.options) {
        const std::string_view name = option.name;
        // Most programs take a long option by any start of its name.
        const auto abbreviates = [&](std::string_view list) {
            return name.starts_with("--") && !isListed(name, list) && use.use != FileUse::Runs &&
                   contains(concat(" ", list), concat(" ", name));
        };
        const bool barred =
            isListed(name, use.barredOptions) || abbreviates(use.barredOptions) || abbreviates(use.outputOptions);
        if (barred || (!use.onlyOptions.empty() && !isListed(name, use.onlyOptions)))
            return name;
    }
    return {};
}

} // namespace jobgate
