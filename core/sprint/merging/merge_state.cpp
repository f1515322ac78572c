#include "sprint/merging/merge_state.h"

#include "git/git.h"
#include "git/git_history.h"
#include "git/git_objects.h"
#include "sprint/merging/change_tracer.h"
#include "sprint/merging/failed_reruns.h"
#include "sprint/merging/packet_commit.h"

#include <set>

namespace jobgate {
namespace {

using PacketBatch = std::span<const Verification* const>;

/// The branches' history back to where all the packets' bases meet, since nothing older can hold their diffs.
Result<CommitGraph> historySinceBases(const GitTree& git, PacketBatch packets, std::vector<std::string> revisions)
{
    std::set<std::string> bases;
    for (const Verification* packet : packets)
        bases.insert(packet->change.base);
    if (bases.erase("") == 0) {
        std::vector<std::string> arguments{"merge-base", "--octopus"};
        arguments.insert(arguments.end(), bases.begin(), bases.end());
        if (const auto oldest = git.run(std::move(arguments)))
            revisions.push_back(concat("^", trimmed(*oldest)));
    }
    revisions.insert(revisions.end(), bases.begin(), bases.end());
    return CommitGraph::read(git, revisions);
}

class MergeFinder {
public:
    MergeFinder(const GitTree& git, CommitGraph graph, const std::vector<GitBranch>& branches, const std::string& head)
        : m_git(git),
          m_graph(std::move(graph)),
          m_tracer(git, m_graph),
          m_branches(branches),
          m_head{{}, head, m_graph.historyOf(head)}
    {
        std::set<std::string> madeForPackets;
        for (std::size_t i = 0; i < m_graph.commits().size(); ++i) {
            for (PacketTrailer& trailer : packetTrailersIn(m_graph.commits()[i].message)) {
                madeForPackets.insert(trailer.branch);
                m_trailers[trailer.identity].emplace_back(i, std::move(trailer.branch));
            }
        }
        for (const GitBranch& branch : branches) {
            if (branch.isMain && !madeForPackets.contains(branch.name))
                m_targets.push_back({branch.name, branch.commit, m_graph.historyOf(branch.commit)});
        }
        // Looking at a packet's branch does not merge it.
        const auto current = std::ranges::find(branches, true, &GitBranch::isCheckedOut);
        if (current != branches.end() && !current->isMain && !madeForPackets.contains(current->name))
            m_targets.push_back({current->name, head, m_head.history});
    }

    /// Reads what the commits did to the packets' files, and what the branches have of them now.
    Result<Done> readChanges(PacketBatch packets, const Progress& progress)
    {
        std::vector<std::string> hashes;
        for (std::size_t i = 0; i < m_graph.commits().size(); ++i) {
            if (std::ranges::any_of(m_targets, [&](const Target& target) { return target.history[i]; }))
                hashes.push_back(m_graph.commits()[i].hash);
        }
        auto changes = filesChangedBy(m_git, hashes);
        if (!changes)
            return changes.error();
        for (const Verification* packet : packets) {
            for (const auto& [path, change] : packet->change.files)
                m_changesByPath[path];
        }
        std::set<std::string> blobs;
        for (std::size_t i = 0; i < m_graph.commits().size(); ++i) {
            for (const auto& [path, change] : (*changes)[m_graph.commits()[i].hash]) {
                if (const auto wanted = m_changesByPath.find(path); wanted != m_changesByPath.end()) {
                    wanted->second.emplace(i, change);
                    blobs.insert({change.before, change.after});
                }
            }
        }
        blobs.erase("");
        readBlobs(blobs, progress, [&](const std::string& blob, const std::optional<std::string>& content) {
            // A partial clone lacks old blobs, and has only trailers to go by.
            if (content)
                m_digests.emplace(blob, FileDigest::of(content));
        });
        readBlobs(namesAtTips(), progress, [&](const std::string& name, const std::optional<std::string>& content) {
            m_filesAtTips.emplace(name, FileAtTip{FileDigest::of(content), passagesOf(content)});
        });
        return progress.cancelled ? Result<Done>(Error{"it was cancelled"}) : Done{};
    }

    MergeState stateOf(const Verification& packet) const
    {
        MergeState state;
        ChangeEvents events = changesLike(packet.change);
        const auto marked = m_trailers.find(identityOf(packet));
        const auto trailers = marked == m_trailers.end() ? Trailers() : marked->second;
        for (const auto& [commit, name] : trailers) {
            // A squash or a rebase keeps the message, even where a conflict has cost it the change.
            if (events.contains(commit) || !m_tracer.leavesOut(commit, packet.change))
                events[commit] = true;
        }
        const auto hasDiff = [&](const Target& target) {
            const std::optional<bool> shown = filesShow(packet.change, target);
            return shown ? *shown : m_tracer.reaches(target.history, packet.change, events);
        };
        for (const auto& [commit, name] : trailers) {
            const auto branch = std::ranges::find(m_branches, name, &GitBranch::name);
            // Git merges a commit only once, so after a revert its branch brings nothing.
            const auto hasSpentIt = [&, at = commit](const Target& target) {
                return target.history[at] && !hasDiff(target);
            };
            if (branch == m_branches.end() || branch->isRemote || !m_graph.historyOf(branch->commit)[commit] ||
                hasSpentIt(m_head) || std::ranges::any_of(m_targets, hasSpentIt))
                continue;
            state.branches.emplace(name, branch->commit);
            state.branch = state.branch.empty() ? name : state.branch;
        }
        const auto target = std::ranges::find_if(m_targets, hasDiff);
        state.mergedInto = target == m_targets.end() ? "" : target->name;
        state.isMergedIntoHead = !state.mergedInto.empty() && hasDiff(m_head);
        return state;
    }

    /// Spares asking git about the many packets that await review, and whose files are as they were.
    bool isWorthTrying(const Verification& packet, const MergeState& state) const
    {
        const auto hasChanged = [&](const auto& file) {
            const auto now = m_filesAtTips.find(concat(m_head.commit, ":", file.first));
            return now != m_filesAtTips.end() && now->second.digest != file.second.before;
        };
        // Another packet's branch is checked out only to be looked at.
        const bool isTarget = std::ranges::count(m_targets, m_head.commit, &Target::commit) > 0;
        if (isTarget && !state.branch.empty())
            return filesChangedSince(m_graph.historyOf(state.branches.at(state.branch)), packet.change, m_head) > 0;
        return isTarget && (packet.hasItsApprovals() || packet.packet.manifest.subject(Part::Uncommitted) ||
                            std::ranges::any_of(packet.change.files, hasChanged));
    }

private:
    struct Target {
        std::string name;
        std::string commit;
        std::vector<bool> history;
    };

    struct FileAtTip {
        FileDigest digest;
        Passages passages;
    };

    /// The commits that name a packet, and the branch that each names.
    using Trailers = std::vector<std::pair<std::size_t, std::string>>;

    /// A file that no commit has changed since the bases can show nothing.
    std::set<std::string> namesAtTips() const
    {
        std::set<std::string> names;
        for (const auto& [path, changes] : m_changesByPath) {
            if (changes.empty() || containsAnyOf(path, "\r\n"))
                continue;
            names.insert(concat(m_head.commit, ":", path));
            for (const Target& target : m_targets)
                names.insert(concat(target.commit, ":", path));
        }
        return names;
    }

    template <typename Take>
    void readBlobs(const std::set<std::string>& names, const Progress& progress, const Take& take) const
    {
        // Git's whole answer is held at once, so it is asked for a few at a time.
        constexpr std::size_t mostAtOnce = 128;
        const std::vector<std::string> all(names.begin(), names.end());
        GitObjects objects(m_git.top);
        for (std::span rest(all); !rest.empty() && !progress.cancelled;) {
            const auto some = rest.first(std::min(rest.size(), mostAtOnce));
            rest = rest.subspan(some.size());
            std::vector<GitObjects::Answer> answers = objects.read({some.begin(), some.end()});
            for (std::size_t i = 0; i < some.size(); ++i) {
                GitObjects::Answer& object = answers[i];
                if (object && object->kind == "blob")
                    take(some[i], std::optional(std::move(object->bytes)));
                else if (object || object.error().kind == FileError::Kind::Missing)
                    take(some[i], std::optional<std::string>());
            }
        }
    }

    /// Whether a branch's files have the change; nothing where later edits to the same lines leave that open.
    std::optional<bool> filesShow(const ChangeDigest& change, const Target& target) const
    {
        std::size_t made = 0;
        std::size_t undone = 0;
        for (const auto& [path, versions] : change.files) {
            const auto file = m_filesAtTips.find(concat(target.commit, ":", path));
            if (file == m_filesAtTips.end())
                continue;
            const ChangedPassages& passages = change.passages.at(path);
            if (file->second.digest == versions.after || passages.areMadeIn(file->second.passages))
                ++made;
            else if (file->second.digest == versions.before || passages.areUndoneIn(file->second.passages))
                ++undone;
        }
        if (made == 0)
            return undone > 0 ? std::optional(false) : std::nullopt;
        // A branch that never had what the diff takes out has not merged it.
        return made == change.files.size() && filesChangedSince(m_graph.historyOf(change.base), change, target) == made
                   ? std::optional(true)
                   : std::nullopt;
    }

    /// How many of a change's files a branch has touched in commits that are not among the `older`.
    std::size_t filesChangedSince(const std::vector<bool>& older, const ChangeDigest& change,
                                  const Target& target) const
    {
        return std::ranges::count_if(change.files, [&](const auto& file) {
            return std::ranges::any_of(m_changesByPath.at(file.first), [&](const auto& touched) {
                return target.history[touched.first] && !older[touched.first];
            });
        });
    }

    std::optional<FileVersions> changeIn(std::size_t commit, const std::string& path) const
    {
        const auto& changes = m_changesByPath.at(path);
        const auto found = changes.find(commit);
        if (found == changes.end() || !m_digests.contains(found->second.before) ||
            !m_digests.contains(found->second.after))
            return std::nullopt;
        return FileVersions{m_digests.at(found->second.before), m_digests.at(found->second.after)};
    }

    /// The commits since its base that make this change, whatever they do to other files, or that undo it.
    ChangeEvents changesLike(const ChangeDigest& change) const
    {
        ChangeEvents events;
        if (change.files.empty())
            return events;
        for (const auto& touched : m_changesByPath.at(change.files.begin()->first)) {
            for (const bool brings : {false, true}) {
                const auto isMade = [&](const auto& file) {
                    const auto made = changeIn(touched.first, file.first);
                    return made && made->isSameAs(brings ? file.second : file.second.reversed());
                };
                if (std::ranges::all_of(change.files, isMade))
                    events[touched.first] = brings;
            }
        }
        if (!events.empty())
            std::erase_if(events,
                          [older = m_graph.historyOf(change.base)](const auto& event) { return older[event.first]; });
        return events;
    }

    const GitTree& m_git;
    CommitGraph m_graph;
    ChangeTracer m_tracer;
    const std::vector<GitBranch>& m_branches;
    Target m_head;
    /// The branches into which a diff can be merged.
    std::vector<Target> m_targets;
    /// By a packet's identity.
    StringMap<Trailers> m_trailers;
    StringMap<std::map<std::size_t, BlobChange>> m_changesByPath;
    StringMap<FileDigest> m_digests{{"", FileDigest()}};
    /// By `COMMIT:PATH`.
    StringMap<FileAtTip> m_filesAtTips;
};

bool awaitsMerging(const Verification& packet, const MergeState& state)
{
    return state.mergedInto.empty() && packet.supersededBy.empty() && !packet.isJobClosed &&
           packet.status <= PacketStatus::Attested && !packet.isStale() && !packet.rejection();
}

void noteObstacle(MergeState& state, const ScratchIndex& head, const Verification& packet)
{
    const auto files = diffOnHead(head, packet);
    if (!files && (state.branch.empty() || files.error().kind == ApplyObstacle::Kind::Conflict))
        state.obstacle = files.error();
}

} // namespace

Result<std::vector<MergeState>> mergeStatesOf(const GitTree& git, PacketBatch packets, const Progress& progress)
{
    std::vector<MergeState> states(packets.size());
    std::vector<const Verification*> withDiffs;
    std::ranges::copy_if(packets, std::back_inserter(withDiffs), [](const Verification* packet) {
        return !packet->change.base.empty() || !packet->changedFiles.empty();
    });
    if (withDiffs.empty() || !gitWorkTreeOf(git.top))
        return states;
    const auto branches = listBranches(git);
    if (!branches)
        return branches.error();
    const auto head = git.commit("HEAD");
    std::vector<std::string> tips(head ? 1 : 0, head ? *head : "");
    for (const GitBranch& branch : *branches) {
        if (branch.isMain || !branch.isRemote)
            tips.push_back(branch.commit);
    }
    auto graph = tips.empty() ? CommitGraph() : historySinceBases(git, withDiffs, std::move(tips));
    if (!graph)
        return graph.error();
    MergeFinder finder(git, std::move(*graph), *branches, head ? *head : "");
    if (const auto read = finder.readChanges(withDiffs, progress); !read)
        return read.error();
    std::vector<std::size_t> doubtful;
    for (std::size_t i = 0; i < packets.size(); ++i) {
        states[i] = finder.stateOf(*packets[i]);
        if (packets[i]->changedFiles.empty() || !awaitsMerging(*packets[i], states[i]))
            continue;
        states[i].obstacle = failedRerunOf(*packets[i]);
        if (finder.isWorthTrying(*packets[i], states[i]))
            doubtful.push_back(i);
    }
    if (doubtful.empty())
        return states;
    const auto index = ScratchIndex::of(git, *head);
    if (!index)
        return index.error();
    parallelFor(doubtful.size(), 1, [&](std::size_t n) {
        if (progress.cancelled)
            return;
        noteObstacle(states[doubtful[n]], **index, *packets[doubtful[n]]);
    });
    return states;
}

} // namespace jobgate
