#pragma once

#include "gates/repository.h"
#include "sprint/cards/card_fields.h"
#include "sprint/import/card_index.h"

namespace jobgate {

/// What a ticket's fields change in the card that it has already. The job and the fields outlive it.
class CardUpdate {
public:
    /// Of the fields that the card does not agree with, only the `writable` ones are written.
    CardUpdate(const Verdict& job, const CardFields& ticket, std::vector<FieldId> writable, const CardIndex& index,
               const std::filesystem::path& root);

    /// The card's new text. A field that turns out not to be writable counts as differing from then on.
    Result<SourcePtr> edit(const Repository& repository);

    bool writes() const { return !m_updated.empty(); }
    bool differs() const { return !m_differing.empty(); }
    /// As `ImportRow::note`. `dropped` is the sentence that says that the tracker has given the ticket up, or empty.
    std::string note(const std::string& dropped) const;

private:
    const Verdict& m_job;
    const CardFields& m_fields;
    std::vector<FieldId> m_updated;
    std::vector<FieldId> m_differing;
};

} // namespace jobgate
