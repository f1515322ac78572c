#pragma once

#include "cli/support/workspace_options.h"
#include "evidence/verify/verify.h"

// What the commands on packets share.
namespace jobgate::cli {

struct OnePacket {
    std::shared_ptr<const EvidenceWorkspace> workspace;
    Verification packet;
};

/// Verifies the packet in `folder`; fails if that is none.
Result<OnePacket, Failure> openOnePacket(const WorkspaceOptions& options, const std::string& folder,
                                         const Session& session);

/// Says why a deleted rejection could have been missed, if one could.
void warnOfGapInHistory(const EvidenceWorkspace& workspace, const Session& session);

struct TestFlags {
    std::string timeLimit;
    bool isUnconfined = false;
};

void addTimeLimit(CLI::App& command, TestFlags& flags);
void addUnconfined(CLI::App& command, TestFlags& flags);

/// Shows the test's output on standard error, which leaves standard output to the report.
TestOptions testOptionsFor(const TestFlags& flags, const Session& session);

struct RerunOptions {
    bool isWanted = false;
    bool yes = false;
    TestFlags test;
};

void addRerunOptions(CLI::App& command, RerunOptions& options, const std::string& help);

/// Shows what would run, and asks unless told not to.
bool mayRerun(const std::vector<Verification>& packets, const RerunOptions& options, const Session& session);

void addPacketMaking(Commands& commands, CLI::App& packet);

} // namespace jobgate::cli
