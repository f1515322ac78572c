#include "base/paths.h"
#include "document/scalars.h"
#include "evidence/inspection.h"

namespace jobgate {
namespace {

std::string shortHash(const std::string& commit)
{
    return quote(commit.substr(0, 7));
}

Result<Patch> storedPatch(const Inspection& inspection, const Subject& subject)
{
    auto bytes = inspection.packet().read(subject, maxDiffBytes);
    if (!bytes)
        return bytes.error();
    auto patch = readPatch(std::move(*bytes), inspection.workspace.git(), inspection.listed);
    if (!patch)
        return Error{concat("Git cannot read ", quote(subject.name), ": ", patch.error().message)};
    return patch;
}

/// The files as the agent had them: the base commit, and any uncommitted changes that the packet holds.
struct Base {
    std::shared_ptr<const ScratchIndex> index = {};
    std::optional<Patch> uncommitted = {};
    /// Where there is no index: why, and what that makes of the claims that need one.
    std::string fault = {};
    ClaimState state = ClaimState::Contradicted;
};

Base baseOf(const Inspection& inspection)
{
    const std::string& commit = inspection.account().baseCommit;
    if (!commit.empty() && !isCommitHash(commit))
        return {.fault = concat("The base, ", quote(commit), ", is not a commit's hash")};
    const auto shared = inspection.workspace.indexAt(commit.empty() ? "HEAD" : commit);
    if (!shared)
        return {.fault = "The base cannot be looked at: " + shared.error().message, .state = ClaimState::Missing};
    const Subject* subject = inspection.account().subject(Part::Uncommitted);
    if (!subject)
        return {*shared};
    auto patch = storedPatch(inspection, *subject);
    if (!patch)
        return {.fault = patch.error().message};
    if (!patch->outsideCard.empty())
        return {.fault = concat("The uncommitted changes reach ", someOf(patch->outsideCard), ", outside the card")};
    const auto own = ScratchIndex::of(inspection.workspace.git(), (*shared)->commit());
    if (const auto applied = own ? (*own)->apply(*patch) : own.error(); !applied)
        return {.fault = "The uncommitted changes do not apply at the base: " + applied.error().message};
    return {*own, std::move(*patch)};
}

/// The paths in an answer. Spaces separate them too, except within a path that is `known`.
std::set<std::string> pathsNamedIn(std::string_view answer, const std::set<std::string>& known)
{
    std::set<std::string> paths;
    for (const std::string_view item : split(answer, ",;\"'`")) {
        if (std::string whole = normalPath(trimmed(item)); known.contains(whole)) {
            paths.insert(std::move(whole));
            continue;
        }
        for (const std::string_view word : split(item, " []()"))
            paths.insert(normalPath(word));
    }
    return paths;
}

/// A form may give a count, the names, words such as "the card's", or nothing.
void checkFilesSaidToBeSent(Inspection& inspection)
{
    using enum ClaimState;
    const std::string& answer = inspection.account().answer("files_sent");
    const std::set<std::string>& listed = inspection.listed;
    std::set<std::string> others = pathsNamedIn(answer, listed);
    std::erase_if(others, [&](const std::string& word) {
        return listed.contains(word) || word.ends_with('.') || !containsAnyOf(word, "./_");
    });
    const std::string onCard = counted(listed.size(), "file");
    if (inspection.card && !others.empty())
        inspection.claim("files_sent", Contradicted,
                         concat("The author sent ", someOf(others), ", which the card does not list"));
    else if (inspection.card && std::cmp_greater(parseCount(answer).value_or(0), listed.size()))
        inspection.claim("files_sent", Contradicted,
                         concat("The author sent ", answer, ", but the card lists ", onCard));
    else
        inspection.claim("files_sent", Attested, "Taken to be the card's " + onCard);
}

void checkFilesSent(Inspection& inspection, const Base& base)
{
    using enum ClaimState;
    const auto& recorded = inspection.account().listedFiles;
    if (!recorded) {
        checkFilesSaidToBeSent(inspection);
        return;
    }
    if (!inspection.card || !base.index) {
        inspection.claim("files_sent", Missing, "The hashes cannot be checked without the card and the base commit");
        return;
    }
    const auto actual = base.index->hashes(inspection.listed);
    if (!actual) {
        inspection.claim("files_sent", Missing, "The files cannot be read at the base: " + actual.error().message);
        return;
    }
    if (const auto [ours, theirs] = std::ranges::mismatch(*actual, *recorded);
        ours != actual->end() || theirs != recorded->end()) {
        const std::string& path = theirs == recorded->end() ? ours->path : theirs->path;
        inspection.claim("files_sent", Contradicted,
                         concat("The record of ", quote(path), " does not fit the card and the base commit"));
        return;
    }
    const std::size_t unwritten = std::ranges::count(*actual, "", &FileHash::sha256);
    inspection.claim("files_sent", Verified,
                     concat(counted(actual->size() - unwritten, "file"),
                            " on the card; the hashes match the base commit",
                            base.uncommitted ? " with the uncommitted changes" : ""));
}

void checkApplies(Inspection& inspection, Base base, Patch patch)
{
    using enum ClaimState;
    if (!base.index) {
        inspection.claim("diff_applies", base.state, base.fault);
        return;
    }
    const bool named = !inspection.account().baseCommit.empty();
    const std::string where = concat(named ? "" : "HEAD, ", shortHash(base.index->commit()),
                                     base.uncommitted ? ", after the uncommitted changes that the packet holds" : "");
    if (const auto applies = base.index->wouldApply(patch)) {
        inspection.claim("diff_applies", Verified, "Applies cleanly at " + where);
        if (base.uncommitted)
            inspection.testPatches.push_back(std::move(*base.uncommitted));
        inspection.testPatches.push_back(std::move(patch));
    } else if (!named && base.index->holds(patch)) {
        inspection.claim("diff_applies", Verified, "Already applied at " + where);
    } else {
        inspection.claim("diff_applies", Contradicted,
                         concat("The diff does not apply at ", where, ": ", applies.error().message));
        return;
    }
    inspection.testCommit = base.index->commit();
}

void checkWithinCard(Inspection& inspection, const Patch& patch)
{
    using enum ClaimState;
    if (!inspection.card) {
        inspection.claim("diff_within_card", Missing, "There is no card to hold the diff against");
    } else if (patch.outsideCard.empty()) {
        inspection.claim("diff_within_card", Verified,
                         patch.files.empty() ? "The diff is empty" : "Every file that it changes is on the card");
    } else {
        inspection.claim("diff_within_card", Contradicted,
                         concat("The diff changes ", someOf(patch.outsideCard), ", which the card does not list"));
    }
}

/// People give a count, the names, or the last line of `git diff --stat`.
void checkFilesChanged(Inspection& inspection, const Patch& patch)
{
    const std::string& answer = inspection.account().answer("files_changed");
    const std::vector<std::string_view> words = split(answer, " ,;[]()\"'");
    if (words.empty()) {
        inspection.claim("files_changed", ClaimState::Missing, "The number of files changed was left blank");
        return;
    }
    const std::size_t actual = patch.distinctFiles();
    if (const auto count = parseCount(words.front())) {
        inspection.claim("files_changed",
                         std::cmp_equal(*count, actual) ? ClaimState::Verified : ClaimState::Contradicted,
                         concat(counted(*count, "changed file"), " recorded, ", actual, " in the diff"));
        return;
    }
    std::set<std::string> changed;
    for (const ChangedFile& file : patch.files)
        changed.insert(file.path);
    const std::set<std::string> named = pathsNamedIn(answer, changed);
    if (named == changed)
        inspection.claim("files_changed", ClaimState::Verified, "The files recorded are those in the diff");
    else
        inspection.claim("files_changed", ClaimState::Contradicted,
                         concat("The record names ", someOf(named), ", but the diff changes ", someOf(changed)));
}

} // namespace

void inspectDiff(Inspection& inspection)
{
    Base base = baseOf(inspection);
    checkFilesSent(inspection, base);
    const Subject* subject = inspection.account().subject(Part::Diff);
    auto patch = subject ? storedPatch(inspection, *subject) : Error{"The packet holds no diff"};
    if (!patch) {
        inspection.claim("diff_applies", subject ? ClaimState::Contradicted : ClaimState::Missing,
                         patch.error().message);
        for (const ClaimId id : {ClaimId("diff_within_card"), ClaimId("files_changed")})
            inspection.claim(id, ClaimState::Missing, "There is no diff to look at");
        return;
    }
    inspection.result.changedFiles = patch->files;
    checkWithinCard(inspection, *patch);
    checkFilesChanged(inspection, *patch);
    if (const auto binary = std::ranges::find(patch->files, true, &ChangedFile::binary);
        binary != patch->files.end() && inspection.result.claim("no_residue")->state == ClaimState::Verified)
        inspection.claim(
            "no_residue", ClaimState::Attested,
            concat("None was found, but the change to ", quote(binary->path), " is binary and was not scanned"));
    checkApplies(inspection, std::move(base), std::move(*patch));
}

} // namespace jobgate
