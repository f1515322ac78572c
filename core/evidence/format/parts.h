#pragma once

#include "evidence/verify/verification.h"
#include "runs/call_log.h"

// A packet's files, made fit to show. Reading one masks all of it, so do that off the UI thread.
namespace jobgate {

struct PartEntry {
    Part part;
    /// Its path in the packet, as `readPart` takes it.
    std::string name;
    /// "Test output"; "Policy, cards/web/jobgate.yaml".
    std::string label;
    std::size_t size = 0;
};

/// The files that the packet vouches for and still holds, in the order of `Part`.
std::vector<PartEntry> partsOf(const Verification& verification);

/// Masked text, with any line to hand in constant time.
class PartText {
public:
    /// Longer lines are wrapped, so that no screen has to lay out a megabyte.
    static constexpr std::size_t maxLineBytes = 2000;

    explicit PartText(std::string maskedText);

    std::size_t lineCount() const { return m_starts.size() - 1; }
    /// Printable, and without its line end.
    std::string line(std::size_t index) const;

private:
    std::string m_text;
    /// One more than there are lines.
    std::vector<std::uint32_t> m_starts;
};

/// The file as it is now, even if altered. The error is a sentence.
Result<PartText> readPart(const Verification& verification, const std::string& name);

/// The guard's records, masked and printable; none if the packet has no call log.
Result<std::vector<CallRecord>> readCalls(const Verification& verification);

struct PatchLine {
    enum class Kind { Context, Added, Removed, Hunk, Note };

    Kind kind;
    /// Zero where the line is not on that side.
    int oldNumber = 0;
    int newNumber = 0;
    /// Masked and printable, without its sign.
    std::string text = {};
    /// The bytes of `text` that differ from the line that it replaces or that replaces it; empty if there is none.
    Span changed = {};
};

struct PatchFile {
    /// Its paths are printable.
    ChangedFile file;
    /// Renames, modes and binary changes are notes.
    std::vector<PatchLine> lines = {};
    /// Those past the limit.
    std::size_t linesLeftOut = 0;
};

/// How much of a diff is laid out, over all its files. A line takes some twenty times its bytes to show.
struct DiffLimit {
    std::size_t lines = 1'000'000;
    std::size_t bytes = maxDiffBytes;
};

/// The diff, file by file. None if git cannot read it or the venue has none; `readPart` shows it then.
Result<std::vector<PatchFile>> readDiff(const Verification& verification, DiffLimit limit = {});

} // namespace jobgate
