#pragma once

#include "robustness/program.h"
#include "workspace/check.h"

namespace jobgate::test {

struct RandomKey {
    std::string name;
    std::vector<std::string> values = {};
    bool isList = false;
    /// For a mapping, in place of values.
    std::vector<RandomKey> members = {};
};

using RandomJob = std::vector<RandomKey>;

/// A path that may be clean, missing, sensitive, outside the root, or hold a secret.
std::string randomFile(Dice& dice);

/// Cards of every status in several folders, with a policy and the files that they list.
class RandomWorkspace : public TemporaryFolder {
public:
    RandomWorkspace(Dice& dice, std::size_t count);

    /// As plain YAML or, given dice, each in a syntax, order, spelling and encoding of its own.
    void writeJobs(Dice* respelling = nullptr) const;
    /// In the order of `jobs`. Throws if nothing could be judged.
    Report judged() const;

    std::vector<RandomJob> jobs;
};

} // namespace jobgate::test
