#include "sprint/import/card_update.h"

#include "base/paths.h"
#include "base/text.h"
#include "card/card_edit.h"
#include "sprint/cards/card_text.h"
#include "sprint/import/columns.h"

#include <set>
#include <span>

namespace jobgate {
namespace {

/// Whether a card has a value already, in whatever order or layout.
bool holdsSame(const Record& card, FieldId field, const Value& value, const std::filesystem::path& root)
{
    const auto entriesOf = [&](const Value& any) {
        std::set<std::string> entries;
        for (const std::string& entry : entriesIn(field, plainTextOf(any), root)) {
            const std::string_view choice = choiceFor(field, entry);
            const std::string text = choice.empty() ? entry : std::string(choice);
            entries.insert(field->type == FieldType::Files ? normalPath(entry) : text);
        }
        return entries;
    };
    return entriesOf(Value::of(card.node(field))) == entriesOf(value);
}

} // namespace

CardUpdate::CardUpdate(const Verdict& job, const CardFields& ticket, std::vector<FieldId> writable,
                       const CardIndex& index, const std::filesystem::path& root)
    : m_job(job), m_fields(ticket), m_updated(std::move(writable)), m_differing(ticket.present())
{
    const auto agreesOn = [&](FieldId field) {
        if (field == FieldId("team")) {
            const std::string folder = index.folderOf(ticket[field].text);
            return folder == index.folderOf(job.team) || (!folder.empty() && isWithin(job.path, folder));
        }
        const Record* plan = job.card->plan();
        const bool isInPlan = plan && plan->has(field) && !job.card->top()->has(field);
        return holdsSame(isInPlan ? *plan : *job.card->top(), field, ticket[field], root);
    };
    std::erase_if(m_differing, [&](FieldId field) {
        return field == FieldId("ticket") || std::ranges::count(m_updated, field) > 0 || agreesOn(field);
    });
    std::erase_if(m_updated, agreesOn);
}

Result<SourcePtr> CardUpdate::edit(const Repository& repository)
{
    SourcePtr source = m_job.source;
    for (const FieldId field : m_updated) {
        const auto edited = editCard({m_job.path, field, m_fields[field]}, [&](const std::string& path) {
            return path == m_job.path ? source : repository.open(path);
        });
        if (!edited)
            return Error{edited.error().message};
        // The editor takes a mask for the value that is there, and a plan's file may be other jobs' too.
        if (edited->source->path() != source->path() || edited->source->text() == source->text())
            m_differing.push_back(field);
        else
            source = edited->source;
    }
    std::erase_if(m_updated, [&](FieldId field) { return std::ranges::count(m_differing, field) > 0; });
    return source;
}

std::string CardUpdate::note(const std::string& dropped) const
{
    const auto namesOf = [](const std::vector<FieldId>& ids) {
        std::vector<std::string_view> names;
        std::ranges::transform(ids, std::back_inserter(names), [](FieldId field) { return field->name; });
        return names;
    };
    std::vector<std::string> notes;
    if (!dropped.empty())
        notes.push_back(dropped + ", but its job is open");
    if (!m_updated.empty())
        notes.push_back("new " + joined(namesOf(m_updated), ", "));
    if (const std::vector<std::string_view> names = namesOf(m_differing); !names.empty())
        notes.push_back(concat("changed ", joined(std::span(names).first(names.size() - 1), ", "),
                               names.size() > 1 ? " and " : "", names.back(), " not written"));
    return capitalised(joined(notes, "; "));
}

} // namespace jobgate
