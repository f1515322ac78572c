#pragma once

#include "commands/mention.h"
#include "commands/shapes.h"
#include "commands/shell/word.h"
#include "policy/policy.h"

namespace jobgate {

/// Collects the hosts, paths, credentials and other settings that values hold.
class ValueReader {
public:
    /// `text` is what the spans of the words refer to.
    ValueReader(const Policy& policy, std::string_view text) : m_policy(policy), m_text(text) {}

    const Policy& policy() const { return m_policy; }
    void setOrigin(std::string_view origin) { m_origin = origin; }
    const std::string& directory() const { return m_directory; }
    void setDirectory(std::string directory) { m_directory = std::move(directory); }
    /// A variable that the plan defines is judged there, so its uses need not be.
    void defineVariable(std::string_view name) { m_defined.emplace(name, true); }

    Mention& add(Mention::Kind kind, std::string_view value, const Word& word);
    /// A value about which nothing is known.
    void readValue(const Word& word, Meaning meaning = Meaning::None);
    /// A path that the command may change.
    void readWrittenPath(const Word& word);
    /// Text that is only printed or matched: it reaches nothing, but may hold a credential.
    void readText(const Word& word);
    /// The value of a variable, flag or key.
    void readNamed(const Word& name, const Word& value);
    /// A URL, or a host with or without a login, port and path.
    void readAddress(std::string_view text, const Word& word, int usualPort = 0);
    /// A value that is a secret unless it is a reference; `name` says what it is.
    void readCredential(const Word& name, std::string_view secret, const Word& value,
                        const PolicyEntry* entry = nullptr);
    /// The entry of `forbidden_keys` that makes this a credential's name, or null.
    const PolicyEntry* credentialEntry(std::string_view name) const;
    /// Gives a command's port to its own last host, counting from mention `first`; else to the last host that a
    /// variable named, else to this machine.
    void setPort(std::string_view port, const Word& word, std::size_t first);
    std::size_t mentionCount() const { return m_mentions.size(); }

    std::vector<Mention> finish();

private:
    struct NamedAt {
        std::string stem;
        std::size_t mention;
    };

    Span narrowed(Span span, std::string_view part) const;
    void readReferences(const Word& word);
    void readAssignments(const Word& word);
    void readLogin(std::string_view login, const Word& word);
    void readUrl(std::string_view url, const Word& word);
    void readTokens(std::string_view text, const Word& word, Meaning meaning);
    void readToken(std::string_view token, const Word& word, Meaning meaning, bool doubtful);
    void readHosts(const Word& name, const Word& value, Meaning meaning);

    const Policy& m_policy;
    std::string_view m_text;
    std::string_view m_origin;
    std::string m_directory;
    StringMap<bool> m_defined;
    std::vector<Mention> m_mentions;
    /// `DB_HOST` and `DB_PORT` are one address.
    StringMap<std::size_t> m_namedHosts;
    std::vector<NamedAt> m_namedPorts;
    std::optional<std::size_t> m_lastNamedHost;
};

} // namespace jobgate
