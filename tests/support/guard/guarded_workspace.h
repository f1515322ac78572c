#pragma once

#include "support/temporary_folder.h"

#include <QByteArray>

#include <map>

namespace jobgate::test {

/// A repository with one card, `cards/job.yaml`, beside a home folder of its own. While it lives, `HOME` and
/// `XDG_STATE_HOME` point there.
class GuardedWorkspace : public TemporaryFolder {
public:
    using CardKeys = std::initializer_list<std::pair<const std::string, std::string>>;

    static constexpr const char* card = "cards/job.yaml";

    /// `changes` replace or add keys of the card; an empty value takes one out.
    explicit GuardedWorkspace(CardKeys changes = {});
    ~GuardedWorkspace();

    void writeCard(CardKeys changes) const;
    std::filesystem::path cardPath() const { return path() / card; }
    /// The card's call log, which is created if need be.
    std::filesystem::path logPath() const;
    /// With the root for each `@ROOT@`, and the home folder for each `@HOME@`.
    std::string filledIn(std::string_view text) const;
    /// Something that the scan takes for a secret.
    static std::string token();

    const TemporaryFolder home;

private:
    std::map<std::string, QByteArray> m_environment;
};

} // namespace jobgate::test
