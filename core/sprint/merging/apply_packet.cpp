#include "sprint/merging/apply_packet.h"

#include "base/digest.h"
#include "base/paths.h"
#include "base/well_known.h"
#include "evidence/verify/verify.h"
#include "git/git.h"
#include "scan/masking/mask.h"
#include "sprint/merging/failed_reruns.h"
#include "sprint/merging/merge_state.h"
#include "sprint/merging/packet_commit.h"

#include <QRegularExpression>

namespace jobgate {
namespace {

NotApplied refusalBecause(std::string_view reason)
{
    return {concat("the packet ", reason), true};
}

class PacketApplier {
public:
    PacketApplier(const EvidenceWorkspace& workspace, const Verification& packet, IndexPtr head,
                  const ApplyRequest& request, const Progress& progress)
        : m_workspace(workspace),
          m_git(workspace.git()),
          m_packet(packet),
          m_head(std::move(head)),
          m_request(request),
          m_progress(progress)
    {
    }

    Result<AppliedPacket, NotApplied> make() const
    {
        const auto states = mergeStatesOf(m_git, std::array{&m_packet}, m_progress);
        if (!states)
            return NotApplied{states.error().message};
        const MergeState& state = states->front();
        if (state.isMergedIntoHead)
            return refusalBecause(concat("no longer applies: its diff is in ", quote(state.mergedInto), " already"));
        const auto own = state.branches.find(m_request.branch.empty() ? state.branch : m_request.branch);
        if (own == state.branches.end())
            return makeBranch();
        // A rerun can fail for reasons of this machine's, so that is for a person to weigh.
        if (state.obstacle && state.obstacle->kind != ApplyObstacle::Kind::FailedRerun)
            return refusalBecause(state.obstacle->message);
        if (const auto tested = m_request.rerun ? filesToCommit(own->second == m_head->commit()) : m_head; !tested)
            return tested.error();
        return AppliedPacket{printable(own->first), own->second, true, cautionOn("")};
    }

private:
    Result<AppliedPacket, NotApplied> makeBranch() const
    {
        const auto branch = freeName(m_request.branch);
        const auto files = branch ? filesToCommit(false) : NotApplied{branch.error().message};
        if (!files)
            return files.error();
        const std::string unseen = m_request.rerun ? "" : changedSinceItsTest();
        const std::string test = m_request.rerun ? "passed on this commit" : noteOnUntested(unseen);
        const auto commit = commitOf(**files, commitMessageFor(m_packet, goalInLines(), test, *branch));
        // The empty old value makes git refuse a branch that has appeared meanwhile.
        const auto made =
            commit
                ? m_git.run({"update-ref", "-m", "jobgate apply", "refs/heads/" + *branch, *commit, ""}, {}, identity())
                : commit;
        if (!made)
            return NotApplied{concat("git cannot make the branch ", quote(*branch), ": ", made.error().message)};
        return AppliedPacket{printable(*branch), *commit, false, cautionOn(unseen)};
    }

    std::string cautionOn(const std::string& unseen) const
    {
        if (const auto failed = failedRerunOf(m_packet))
            return concat("The packet ", failed->message, ".");
        if (unseen.empty())
            return "";
        return concat("This branch is untested: ", unseen,
                      " changed since the packet's test ran. Before you merge it, run `jobgate apply ",
                      commandLine({m_packet.path}), " --rerun`.");
    }

    /// `HEAD` with the diff, once that has passed any rerun.
    Result<IndexPtr, NotApplied> filesToCommit(bool headHasDiff) const
    {
        const auto files = headHasDiff ? m_head : diffOnHead(*m_head, m_packet);
        if (!files)
            return refusalBecause(files.error().message);
        if (!m_request.rerun)
            return *files;
        const auto rerun = rerunPacket(m_workspace, m_packet, *m_request.rerun, m_progress, *files);
        if (!rerun)
            return NotApplied{rerun.error().message};
        const Claim* exit = rerun->claim("test_exit");
        // A test that lacked what it needs shows nothing.
        if (exit->state != ClaimState::Missing)
            noteRerun(m_packet, m_head->commit(), exit->state == ClaimState::Verified);
        if (exit->state != ClaimState::Verified)
            return refusalBecause(concat("does not pass with its diff on HEAD. ", exit->detail,
                                         ". Do not merge it, but run the job again"));
        return *files;
    }

    /// "`a` has", or empty. Two diffs can each pass their test, and break the build together.
    std::string changedSinceItsTest() const
    {
        const auto names = m_git.run({"diff-tree", "-r", "-z", "--name-only", m_packet.baseCommit, m_head->commit()});
        if (!names)
            return "the history has";
        std::set<std::string> changed;
        for (const std::string_view name : split(*names, {"\0", 1})) {
            const std::string_view path = name.substr(name.starts_with(m_git.prefix) ? m_git.prefix.size() : 0);
            if (!isInJobFolder(path) && !isWithin(path, evidenceFolder) && !isPolicyFileName(fileName(path)))
                changed.emplace(path);
        }
        std::vector<std::string> unseen;
        for (const FileHash& file : m_packet.packet.manifest.listedFiles.value_or(std::vector<FileHash>())) {
            if (changed.erase(file.path) > 0 && !isAsTested(file))
                unseen.push_back(file.path);
        }
        unseen.insert(unseen.end(), changed.begin(), changed.end());
        for (std::string& path : unseen)
            path = maskedName(std::move(path), m_packet.scanner);
        return unseen.empty() ? "" : concat(someOf(unseen), unseen.size() == 1 ? " has" : " have");
    }

    /// The test had the changes that were not committed yet.
    bool isAsTested(const FileHash& file) const
    {
        if (!m_packet.packet.manifest.subject(Part::Uncommitted))
            return false;
        const auto now = m_head->contents({file.path});
        return now && (now->at(file.path) ? sha256Of(*now->at(file.path)) : "") == file.sha256;
    }

    static std::string noteOnUntested(const std::string& unseen)
    {
        return unseen.empty() ? "" : concat("not run on this commit; ", unseen, " changed since it passed");
    }

    /// The packet is fresh, so its card's goal is its own.
    std::string goalInLines() const
    {
        if (m_packet.jobPath.empty() || !m_workspace.job(m_packet.jobPath))
            return m_packet.goal;
        return masked(m_workspace.job(m_packet.jobPath)->maskedGoal(), m_packet.scanner);
    }

    Result<std::string> freeName(const std::string& named) const
    {
        const auto listing = m_git.run({"for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads"});
        if (!listing)
            return listing.error();
        const std::vector<std::string_view> taken = split(*listing, "\n");
        if (!named.empty()) {
            // Git would read `@{-1}` as the branch that was checked out before.
            const auto checked = m_git.run({"check-ref-format", "--branch", named});
            if (!checked || trimmed(*checked) != named || named == "@")
                return Error{concat(quote(named), " is not a name that git allows for a branch")};
            if (std::ranges::count(taken, named) > 0)
                return Error{
                    concat("the branch ", quote(named), " is there already, without this packet; choose another name")};
            if (named.starts_with("refs/") || m_git.commit("refs/remotes/" + named) ||
                m_git.commit("refs/tags/" + named))
                return Error{concat(quote(named), " would be taken for another ref; choose another name")};
            return named;
        }
        static const QRegularExpression between(R"([^\p{L}\p{M}\p{N}_]+)");
        const QString folder = QString::fromStdString(std::string(fileName(m_packet.path)));
        const std::string name = folder.split(between, Qt::SkipEmptyParts).join(u'-').toStdString();
        // Git keeps branches as files, so no name can be both a branch and the folder of others.
        const std::string stem =
            concat(std::ranges::count(taken, "jobgate") > 0 ? "jobgate-" : "jobgate/", name.empty() ? "job" : name);
        for (int number = 1;; ++number) {
            std::string branch = number == 1 ? stem : concat(stem, "-", number);
            if (std::ranges::none_of(taken, [&](std::string_view other) { return isWithin(other, branch); }))
                return branch;
        }
    }

    /// Git's own, or else the packet's author: a machine that has never committed can still make a branch.
    Environment identity() const
    {
        const std::string author = joined(split(m_packet.author, "<>"), "");
        const std::string name = std::ranges::any_of(author, isAlphanumeric) ? author : "Jobgate";
        const auto own = m_git.run({"config", "user.email"});
        const std::string authorsEmail = contains(author, "@") ? author : "";
        const std::string email = own ? std::string(trimmed(*own)) : authorsEmail;
        Environment variables;
        for (const std::string_view role : {"GIT_AUTHOR_", "GIT_COMMITTER_"}) {
            if (!m_git.run({"var", concat(role, "IDENT")}))
                variables.insert(
                    {{concat(role, "NAME"), own && !email.empty() ? email : name}, {concat(role, "EMAIL"), email}});
        }
        return variables;
    }

    Result<std::string> commitOf(const ScratchIndex& files, const std::string& message) const
    {
        const auto tree = files.storeTree();
        const auto commit = tree ? m_git.run({"-c", "i18n.commitEncoding=UTF-8", "commit-tree", "--no-gpg-sign", "-p",
                                              m_head->commit(), *tree},
                                             message, identity())
                                 : tree;
        return commit ? std::string(trimmed(*commit)) : commit;
    }

    const EvidenceWorkspace& m_workspace;
    const GitTree& m_git;
    const Verification& m_packet;
    IndexPtr m_head;
    const ApplyRequest& m_request;
    const Progress& m_progress;
};

} // namespace

Result<AppliedPacket, NotApplied> applyPacket(const EvidenceWorkspace& workspace, const Verification& shown,
                                              const ApplyRequest& request, const Progress& progress)
{
    const Verification now = verifyPacket(workspace, openPacket(shown.packet.folder, workspace.root()));
    for (const Verification* seen : {&shown, &now}) {
        if (const auto allowed = checkApplicable(*seen); !allowed)
            return refusalBecause(allowed.error().message);
    }
    if (identityOf(now) != identityOf(shown) || now.command != shown.command)
        return NotApplied{"the packet has changed since it was shown"};
    if (masked(request.branch, now.scanner) != request.branch)
        return NotApplied{"the branch's name holds a secret"};
    const auto head = workspace.git().commit("HEAD");
    const auto index = head ? workspace.indexAt(*head) : head.error();
    auto applied =
        index ? PacketApplier(workspace, now, *index, request, progress).make() : NotApplied{index.error().message};
    if (!applied)
        applied.error().message = maskedName(std::move(applied.error().message), now.scanner);
    return applied;
}

} // namespace jobgate
