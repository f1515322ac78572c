#include "policy/runner_reader.h"

#include "base/names.h"
#include "base/text.h"
#include "document/scalars.h"
#include "document/typos.h"
#include "policy/values/command_words.h"
#include "policy/values/hosts.h"
#include "scan/masking/mask.h"

namespace jobgate {
namespace {

bool isLoopbackHost(std::string_view name)
{
    return isOneOf(name, {"localhost", "[::1]"}) ||
           (name.starts_with("127.") && std::ranges::all_of(split(name, "."), isNumber));
}

/// The error completes a sentence about the endpoint.
Result<std::string> normalEndpoint(std::string_view text)
{
    const Address address = splitAddress(text);
    const std::string scheme = asciiLowerCase(address.scheme);
    if (!address.login.empty() || contains(address.rest, "@"))
        return Error{"holds a login; name the key's variable under `key`"};
    if (containsAnyOf(address.rest, "?#"))
        return Error{"has a query or a fragment; end it with its path"};
    auto host = parseHost(address.authority);
    const auto fitsPath = [](char c) { return isAlphanumeric(c) || isAmong(c, "/-._~%:+=,"); };
    if (!host || !isOneOf(scheme, {"http", "https"}) || !std::ranges::all_of(address.rest, fitsPath) ||
        contains(address.rest, "/."))
        return Error{"is not an address such as `https://models.example/v1`"};
    if (scheme == "http" && !isLoopbackHost(host->name))
        return Error{"would be reached unencrypted; use `https://`, or `http://` on this machine"};
    if (host->port == (scheme == "http" ? 80 : 443))
        host->port = 0;
    return concat(scheme, "://", host->text(), address.rest.substr(0, address.rest.find_last_not_of('/') + 1));
}

/// `$NAME`, `${NAME}` and `secret:NAME` all mean `NAME`.
std::string_view withoutReferenceMarks(std::string_view text)
{
    if (text.starts_with("${") && text.ends_with('}'))
        return text.substr(2, text.size() - 3);
    return text.substr(text.starts_with("secret:") ? 7 : static_cast<std::size_t>(text.starts_with('$')));
}

/// Many keys are valid names too, so this takes only what people do call their variables.
bool looksLikeVariableName(std::string_view text)
{
    constexpr std::size_t longestWord = 20;
    constexpr std::size_t longestWordWithDigits = 11;
    const auto isWord = [](std::string_view word) {
        return std::ranges::all_of(word, isAlphanumeric) &&
               word.size() <= (std::ranges::any_of(word, isDigit) ? longestWordWithDigits : longestWord);
    };
    const bool inCapitals = std::ranges::none_of(text, isLower);
    return !text.empty() && !isDigit(text[0]) && std::ranges::all_of(split(text, "_"), isWord) &&
           secretsInName(text, Scanner::builtIn()).empty() &&
           (inCapitals ||
            (contains(text, "_") && std::ranges::none_of(text, isUpper) && std::ranges::none_of(text, isDigit)));
}

/// There is at least one. The error completes a sentence about the command.
Result<std::vector<std::string>> wordsOfCommand(const Node& command)
{
    auto words = wordsOfLine(command.text());
    if (!words)
        return words;
    for (const Node& word : command.isScalar() ? std::span<const Node>() : command.items()) {
        if (!word.isScalar())
            return Error{"is not a list of words; put quotes around `{goal}`, which YAML takes for a mapping"};
        words->emplace_back(word.text());
    }
    if (words->empty() || trimmed(words->front()).empty() || words->front().ends_with(','))
        return Error{"names no program; write a list, as in `[my-agent, --task]`"};
    if (words->size() == 1 && command.isList() && contains(words->front(), " ") && !words->front().starts_with('/'))
        return Error{"is one word with spaces in it; write the program and each argument as an entry of its own"};
    if (!secretsIn(joined(*words, " "), Scanner::builtIn()).empty())
        return Error{"holds a secret; rotate it, and name the key's variable under `key`"};
    return words;
}

class RunnerReader {
public:
    RunnerReader(const Document& document, const Node& item, Findings& findings)
        : m_document(document), m_item(item), m_findings(findings), m_faultsBefore(findings.size())
    {
    }

    Runner read()
    {
        const Node& name = given("name") ? *given("name") : m_item;
        m_runner.name = trimmed(name.text());
        m_runner.place = m_runner.dataClassesPlace = m_document.placeOf(name);
        m_runner.model = text("model");
        readKey();
        readEndpoint();
        readApi();
        readCommand();
        readDataClasses();
        if (m_findings.size() > m_faultsBefore || m_runner.name.empty())
            return m_runner;
        if (m_runner.command.empty())
            applyPreset();
        else
            checkCommand();
        readToolchains();
        return m_runner;
    }

private:
    /// Null if the key is absent or blank.
    const Node* given(std::string_view key) const
    {
        const Member* member = m_item.find(key);
        const bool isBlank =
            !member || member->value.isNull() || (member->value.isScalar() && trimmed(member->value.text()).empty());
        return isBlank ? nullptr : &member->value;
    }

    void report(std::string_view key, std::string message, std::string advice = {})
    {
        const Node* node = given(key);
        m_findings.push_back({"bad-policy-entry",
                              node ? m_document.placeOf(*node) : m_runner.place,
                              std::move(message),
                              {},
                              std::move(advice)});
    }

    std::string_view text(std::string_view key)
    {
        const Node* node = given(key);
        if (node && !node->isScalar())
            report(key, concat(quote(key), " takes a single value"));
        return node ? trimmed(node->text()) : "";
    }

    void readKey()
    {
        const std::string_view name = withoutReferenceMarks(text("key"));
        if (looksLikeVariableName(name))
            m_runner.key = name;
        else if (given("key") && given("key")->isScalar())
            report(
                "key", "`key` takes the name of a variable, and this may be the key itself",
                "Write a name such as `MODEL_API_KEY`, and keep the key in that variable. If it was a key, rotate it.");
    }

    void readEndpoint()
    {
        const std::string_view written = text("endpoint");
        if (written.empty())
            return;
        auto endpoint = secretsInName(written, Scanner::builtIn()).empty()
                            ? normalEndpoint(written)
                            : Error{"holds a secret; name the key's variable under `key`"};
        if (endpoint)
            m_runner.endpoint = std::move(*endpoint);
        else
            report("endpoint", "This endpoint " + endpoint.error().message);
    }

    void readApi()
    {
        const std::string_view written = text("api");
        const auto* found = std::ranges::find(modelApiNames, normalizedKey(written), normalizedKey);
        if (found != modelApiNames.end())
            m_runner.api = static_cast<ModelApi>(found - modelApiNames.begin());
        else if (!written.empty())
            report("api", concat(quote(written), " is not an API that Jobgate reads"),
                   concat("Write one of `", joined(modelApiNames, "`, `"), "`."));
    }

    void readCommand()
    {
        const Node* command = given("command");
        if (!command)
            return;
        auto words = wordsOfCommand(*command);
        if (!words)
            report("command", "This command " + words.error().message);
        else if (auto typo = pastedMark({"command", words->front(), m_document.placeOf(*command)}))
            m_findings.push_back(std::move(*typo));
        else
            m_runner.command = std::move(*words);
    }

    void readDataClasses()
    {
        const Member* member = m_item.find("data_classes");
        if (!member) {
            m_runner.dataClasses.assign(usualRunnerClasses.begin(), usualRunnerClasses.end());
            return;
        }
        m_runner.dataClassesPlace = m_document.placeOf(member->key);
        std::vector<std::string_view> known(usualRunnerClasses.begin(), usualRunnerClasses.end());
        known.emplace_back("internal_code");
        for (const Node& item : member->value.items()) {
            const std::string_view written = trimmed(item.text());
            const auto same = std::ranges::find(known, normalizedKey(written), normalizedKey);
            const std::string_view meant = closestName(written, known);
            if (auto list = listInString(m_document, "data_classes", item))
                m_findings.push_back(std::move(*list));
            else if (written.empty() || containsAnyOf(written, "*?"))
                report("data_classes", "`data_classes` takes a list of plain names");
            else if (same == known.end() && !meant.empty())
                report("data_classes", concat(quote(written), " is not a data class", suggestionOf(meant)));
            else if (!m_runner.maySee(written))
                m_runner.dataClasses.emplace_back(same == known.end() ? written : *same);
        }
    }

    void readToolchains()
    {
        const std::string_view written = text("toolchains");
        const std::optional<bool> flag = written.empty() ? false : parseFlag(written);
        m_runner.toolchains = flag.value_or(false);
        if (!flag)
            report("toolchains", "A runner's `toolchains` takes `true` or `false`");
        else if (*flag && !m_runner.maySee(toolchainsClass))
            report("toolchains", "`toolchains: true` needs `internal_code` among the runner's `data_classes`",
                   "Dependencies and package caches may hold private code. Leave `toolchains` out unless this runner "
                   "may see that.");
    }

    void checkCommand()
    {
        if (given("agent"))
            report("agent", "A runner has an `agent` or a `command`, not both");
        if (!m_runner.endpoint.empty() && !m_runner.api)
            report("endpoint", "An endpoint needs an `api`, so that its requests can be read",
                   concat("Add one of `", joined(modelApiNames, "`, `"), "`."));
        if (m_runner.endpoint.empty()) {
            m_runner.api.reset();
            m_runner.key.clear();
        }
    }

    void applyPreset()
    {
        const std::string_view agent = given("agent") ? text("agent") : m_runner.name;
        const auto* preset = std::ranges::find(runnerPresets, normalizedKey(agent), &RunnerPreset::agent);
        if (preset == runnerPresets.end()) {
            std::vector<std::string_view> agents;
            std::ranges::transform(runnerPresets, std::back_inserter(agents), &RunnerPreset::agent);
            report(
                "agent",
                concat(quote(agent), " is not an agent that Jobgate knows", suggestionOf(closestName(agent, agents))),
                concat("Give the runner a `command`, or an `agent`: `", joined(agents, "`, `"), "`."));
            return;
        }
        m_runner.agent = preset->agent;
        const std::vector<std::string_view> apis = split(preset->apis, " ");
        if (!m_runner.api)
            m_runner.api =
                static_cast<ModelApi>(std::ranges::find(modelApiNames, apis.front()) - modelApiNames.begin());
        else if (!isListed(nameOf(*m_runner.api), preset->apis))
            report("api", concat(quote(preset->agent), " speaks only `", joined(apis, "` or `"), "`"));
        if (preset->endpoint.empty() && (m_runner.endpoint.empty() || m_runner.model.empty()))
            report("agent", concat(quote(preset->agent), " needs an `endpoint` and a `model`"),
                   "Name the provider's address, and the model to ask it for.");
        if (m_runner.endpoint.empty())
            m_runner.endpoint = preset->endpoint;
        if (m_runner.key.empty() && m_runner.endpoint == preset->endpoint)
            m_runner.key = preset->key;
    }

    const Document& m_document;
    const Node& m_item;
    Findings& m_findings;
    std::size_t m_faultsBefore;
    Runner m_runner;
};

} // namespace

Runner readRunner(const Document& document, const Node& item, Findings& findings)
{
    return RunnerReader(document, item, findings).read();
}

std::vector<std::string> possibleKeysIn(const Node& item)
{
    std::vector<std::string> values;
    for (const auto& [key, value] : item.members()) {
        const std::string_view text = trimmed(value.text());
        if (sameName(key.text(), "key") && !looksLikeVariableName(withoutReferenceMarks(text))) {
            for (const Node& part : value.items())
                values.emplace_back(trimmed(part.text()));
        } else if (sameName(key.text(), "endpoint")) {
            values.emplace_back(splitAddress(text).login);
            values.emplace_back(text.substr(std::min(text.find_first_of("?#"), text.size())));
        }
    }
    return values;
}

} // namespace jobgate
