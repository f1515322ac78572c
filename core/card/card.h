#pragma once

#include "card/record.h"

#include <functional>

namespace jobgate {

/// Opens a file by its path from the root.
using OpenSource = std::function<Result<SourcePtr, Finding>(const std::string& path)>;

/// One job as read: a card with or without a plan, a plan by itself, or a file that could not be read as either.
class Card {
public:
    /// `open` fetches the plan file that the card cites.
    Card(Result<SourcePtr, Finding> source, const OpenSource& open);

    /// Never null.
    const SourcePtr& source() const { return m_source; }
    /// What reading found. Only a valid card has every required value, in the right type.
    const Findings& findings() const { return m_findings; }
    bool isValid() const;

    /// The file's own keys, which for a plan by itself are the plan's; null if the file is no mapping.
    const Record* top() const { return m_top ? &*m_top : nullptr; }
    bool has(Section section) const { return m_top && m_top->has(section); }
    const Record* plan() const;
    /// The cited plan's path from the root, or empty.
    const std::string& planPath() const { return m_planPath; }
    /// The cited plan's text, if it could be read.
    const SourcePtr& planSource() const { return m_planSource; }
    /// The tree of `source` or `planSource`; null if it did not parse.
    const Node* treeOf(const SourcePtr& source) const;
    /// The card or plan that has `keep_local` on, or null.
    const Record* keptLocalBy() const;

private:
    void readPlan(const OpenSource& open);

    SourcePtr m_source;
    SourcePtr m_planSource;
    std::optional<Document> m_document;
    std::optional<Document> m_planDocument;
    std::optional<Record> m_top;
    std::optional<Record> m_plan;
    std::string m_planPath;
    Findings m_findings;
};

/// Whether text has one of the keys that mark a job, in any spelling.
bool mentionsJobKey(std::string_view text);

} // namespace jobgate
