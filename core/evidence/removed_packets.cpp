#include "evidence/removed_packets.h"

#include "base/digest.h"
#include "base/paths.h"
#include "evidence/diff/patch.h"
#include "evidence/format/statement.h"
#include "evidence/signing/signature.h"
#include "git/git.h"
#include "git/git_history.h"
#include "git/git_objects.h"

namespace jobgate {
namespace {

struct CommittedReview {
    std::string commit;
    /// From the top of the work tree.
    std::string path;
    std::string text = {};

    std::string packet() const { return std::string(parentPath(parentPath(path))); }
};

class PacketRestorer {
public:
    PacketRestorer(const std::filesystem::path& place, const Scratch& scratch)
        : m_git(place), m_objects(m_git.top), m_scratch(scratch)
    {
    }

    RestoredPackets restore()
    {
        readReviews();
        std::vector<PacketPtr> packets;
        std::set<std::string> restored;
        for (const CommittedReview& review : m_reviews) {
            if (!mayDispute(review.text))
                continue;
            const std::string statement = committed(review.commit, childPath(review.packet(), statementName));
            if (!isStillThere(review, statement) && restored.insert(review.packet() + sha256Of(statement)).second) {
                if (PacketPtr packet = restorePacket(review, statement))
                    packets.push_back(std::move(packet));
            }
        }
        return {std::move(packets), m_gap};
    }

private:
    /// The oldest first. Each counts from the commit that brought it, since a merge can drop a file without a trace.
    void readReviews()
    {
        const auto listing = m_git.run({"rev-list", "--date-order", "HEAD", "--"});
        if (!listing && m_git.commit("HEAD"))
            noteUnread();
        const std::vector<std::string_view> lines = split(listing ? std::string_view(*listing) : "", "\n");
        const std::vector<std::string> commits(lines.rbegin(), lines.rend());
        if (commits.empty())
            return;
        if (isCutShort(m_git, commits))
            noteGap("this clone is shallow; run `git fetch --unshallow`, or have CI check out the full history");
        const auto changes = filesChangedBy(m_git, commits, m_git.prefix);
        if (!changes) {
            noteUnread();
            return;
        }
        std::vector<std::string> blobs;
        for (const std::string& commit : commits) {
            const auto files = changes->find(commit);
            if (files == changes->end())
                continue;
            for (const auto& [path, blob] : files->second) {
                if (!blob.after.empty() && fileName(parentPath(path)) == reviewFolder && path.ends_with(".json")) {
                    m_reviews.push_back({commit, path});
                    blobs.push_back(blob.after);
                }
            }
        }
        std::vector<GitObjects::Answer> texts = m_objects.read(blobs, maxSignatureBytes);
        for (std::size_t i = 0; i < texts.size(); ++i)
            m_reviews[i].text = bytesOf(std::move(texts[i]));
    }

    void noteGap(std::string_view cause)
    {
        if (m_gap.empty())
            m_gap = concat("Jobgate could not look for deleted rejections, since ", cause);
    }

    void noteUnread()
    {
        noteGap(isPartialClone(m_git.top)
                    ? "this partial clone lacks old files; fetch them with `git fetch --refetch --no-filter`"
                    : "git cannot read all of the history; `git fsck` says what is damaged");
    }

    /// Of a file that a commit is known to have.
    std::string bytesOf(GitObjects::Answer file)
    {
        if (!file && file.error().kind != FileError::Kind::TooLarge)
            noteUnread();
        return file ? std::move(file->bytes) : "";
    }

    /// Empty if there is no such file, as is the next.
    std::string committed(const std::string& commit, const std::string& path)
    {
        const std::string name = concat(commit, ":", path);
        GitObjects::Answer file = std::move(m_objects.read({name}, maxDiffBytes).front());
        // Git may call a file missing whose content it has not fetched.
        return file || m_git.run({"rev-parse", "--verify", name}) ? bytesOf(std::move(file)) : "";
    }

    std::string onDisk(const std::string& path) const
    {
        auto bytes = readPacketFile(m_git.top, path, maxDocumentBytes);
        return bytes ? std::move(*bytes) : "";
    }

    bool isStillThere(const CommittedReview& review, const std::string& statement)
    {
        const std::string signature = concat(review.path, signatureSuffix);
        return onDisk(review.path) == review.text && onDisk(signature) == committed(review.commit, signature) &&
               onDisk(childPath(review.packet(), statementName)) == statement;
    }

    /// Null if its statement cannot be read.
    PacketPtr restorePacket(const CommittedReview& lost, const std::string& statement)
    {
        const std::string packet = lost.packet();
        const std::string hash = sha256Of(statement);
        const std::string folder = sha256Of(concat(m_git.top.native(), packet, hash));
        const auto manifest = readStatement(statement);
        const auto written = manifest ? m_scratch.write(childPath(folder, statementName), statement) : Error();
        if (!written)
            return nullptr;
        const auto write = [&](const std::string& name, const std::string& bytes) {
            std::ignore = m_scratch.write(childPath(folder, name), bytes);
        };
        for (const Subject& subject : manifest->subjects) {
            if (subject.part == Part::Card || isDiff(subject.part))
                write(subject.name, committed(lost.commit, childPath(packet, subject.name)));
        }
        // Numbered anew, since a later review may have taken the name of one that was deleted.
        std::size_t count = 0;
        const auto addReview = [&](const std::string& text, const std::string& signature) {
            const std::string name = concat(reviewFolder, QString::asprintf("/%06zu.json", ++count).toStdString());
            write(name, text);
            write(concat(name, signatureSuffix), signature);
        };
        std::vector<const CommittedReview*> own;
        for (const CommittedReview& review : m_reviews) {
            if (review.packet() == packet && contains(review.text, hash))
                own.push_back(&review);
        }
        std::ranges::stable_sort(own, {}, &CommittedReview::path);
        for (const CommittedReview* review : own)
            addReview(review->text, committed(review->commit, concat(review->path, signatureSuffix)));
        Packet restored = openPacket(written->parent_path(), m_git.top);
        restored.path = concat(lost.commit.substr(0, 7), ":", packet);
        return std::make_shared<const Packet>(std::move(restored));
    }

    GitTree m_git;
    GitObjects m_objects;
    const Scratch& m_scratch;
    std::vector<CommittedReview> m_reviews;
    std::string m_gap;
};

} // namespace

bool mayDispute(std::string_view review)
{
    return contains(review, "rejected") || contains(review, "takes_back");
}

RestoredPackets restoreDisputedPackets(const std::filesystem::path& place, const Scratch& scratch)
{
    std::error_code error;
    const std::filesystem::path real = std::filesystem::canonical(place, error);
    return error || !gitWorkTreeOf(real) ? RestoredPackets() : PacketRestorer(real, scratch).restore();
}

} // namespace jobgate
