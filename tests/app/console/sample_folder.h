#pragma once

#include "base/text.h"
#include "support/temporary_folder.h"

namespace jobgate::test {

inline constexpr std::string_view samplePolicy =
    "working_directory: [.]\ntimezone: [UTC]\nmax_retries: 2\nallowed_hosts:\n"
    "  - {value: api.example, expires: 2999-01-01}\n";

/// A card that is ready unless its plan's host or retries say otherwise.
inline std::string sampleCard(std::string_view host = "api.example", int retries = 0)
{
    return concat(
        "goal: Lint\ndata_class: public_repo\nside_effect: none\nfiles: [src/a.py]\nplan:\n  job_class: lint\n"
        "  working_directory: .\n  timezone: UTC\n  retries: ",
        retries, "\n  egress_hosts: [", host, "]\n");
}

/// Six jobs in two teams: `build` and `bump` blocked, `broken` invalid, `audit` local, `lint` and `sketch` ready.
class SampleFolder : public TemporaryFolder {
public:
    SampleFolder()
    {
        write("jobgate.yaml", samplePolicy);
        write("src/a.py", "print(1)\n");
        write("cards/notes.md", "Not a card\n");
        write("cards/web/build.yaml", sampleCard("npm.example", 9));
        write("cards/web/lint.yaml", sampleCard());
        write("cards/web/sketch.yaml", "goal: Draw\ndata_class: synthetic\nside_effect: none\nfiles: []\n");
        write("cards/data/audit.yaml", "goal: Audit\ndata_class: restricted\nside_effect: none\nfiles: []\n");
        write("cards/data/broken.yaml", "data_class: synthetic\ndata_class: synthetic\nside_effect: none\nfiles: []\n");
        write("cards/data/bump.yaml", sampleCard("npm.example"));
    }

    QString name() const { return QString::fromStdString(path().string()); }
};

} // namespace jobgate::test
