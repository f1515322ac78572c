#pragma once

// What became of a job's own lines in a file that others have edited too.

#include "evidence/diff/change_digest.h"

namespace jobgate {

/// What a change does to one file, which outlives this.
class LineChange {
public:
    explicit LineChange(const ChangedLines& lines);

    /// Whether two versions of the file are the same in the places that the change touches.
    bool readsAlikeIn(const LineHashes& one, const LineHashes& other) const;
    /// Whether a version has lost those places, so that there is nothing left to change.
    bool hasNoPlaceIn(const LineHashes& file) const;
    /// Whether a version has most of the change, wherever that stands.
    bool isMostlyIn(const LineHashes& file) const { return isMostlyMade(m_lines.before, file); }
    /// The same, for the step between two versions of any file.
    bool isMostlyMade(const LineHashes& from, const LineHashes& to) const;
    /// Whether a merge has none of the change that one side has whole, and nothing of its own in its place.
    bool isLeftOutOf(const LineHashes& merge, const LineHashes& with, const LineHashes& without) const;

private:
    /// For each version, its lines in each place that the change touches.
    std::vector<std::vector<LineHashes>> placesIn(std::vector<const LineHashes*> versions) const;
    std::size_t linesMade(const LineHashes& from, const LineHashes& to) const;

    const ChangedLines& m_lines;
    /// The lines with words that it adds or, if there are none, that it removes.
    LineHashes m_telling;
    bool m_adds = true;
};

} // namespace jobgate
