#pragma once

#include "card/record.h"

namespace jobgate {

/// Fills a Record from a mapping, and reports the keys that are misspelt, misplaced, repeated or missing.
class RecordReader {
public:
    RecordReader(Record& record, const Document& document, Record::Kind kind, Findings& findings)
        : m_record(record), m_document(document), m_kind(kind), m_findings(findings)
    {
    }

    void read(const Node& mapping);

private:
    bool belongs(Section section) const;
    void readKnown(FieldId field, const Member& member);
    void readOther(const Member& member);
    void checkComplete(FieldId field);

    Record& m_record;
    const Document& m_document;
    Record::Kind m_kind;
    Findings& m_findings;
    /// Fields that a misspelt key was meant to be; they are not reported a second time as missing.
    std::vector<FieldId> m_meant;
};

} // namespace jobgate
