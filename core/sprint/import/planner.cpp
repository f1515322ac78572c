#include "sprint/import/planner.h"

#include "base/paths.h"
#include "base/well_known.h"
#include "git/sparse_checkout.h"
#include "policy/policy_tree.h"
#include "scan/masking/mask.h"
#include "sprint/cards/card_text.h"
#include "sprint/import/card_index.h"
#include "sprint/import/card_update.h"
#include "sprint/import/named_paths.h"
#include "sprint/import/ticket_names.h"
#include "system/folder_listing.h"
#include "workspace/batch.h"

namespace jobgate {
namespace {

/// A row on its way to a card.
struct Ticket {
    CardFields fields;
    const Verdict* existing = nullptr;
    /// Set if the tracker has given it up: a sentence that says so.
    std::string dropped;

    std::string_view key() const { return fields["ticket"].text; }
    std::string_view title() const { return fields.has("title") ? fields["title"].text : fields["goal"].text; }
};

std::string safeFirstLine(std::string_view text, const Scanner& scanner)
{
    const std::string safe = masked(text, scanner);
    return printable(safe.substr(0, safe.find('\n')));
}

void leaveOut(ImportRow& row, std::string reason)
{
    row = {RowAction::LeftOut, row.place, row.ticket, row.title, {}, std::move(reason)};
}

class ImportPlanner {
public:
    ImportPlanner(const ExportTable& table, const ImportOptions& options, const Report& workspace)
        : m_table(table),
          m_options(options),
          m_workspace(workspace),
          m_repository(*workspace.context->repository),
          m_like(options.like),
          m_columns(table, options.columns),
          m_index(workspace, isWithin(options.folder, cardFolder) ? std::string(cardFolder) : options.folder)
    {
        if (options.findsNamedPaths && m_repository.tracked())
            m_finder.emplace(*m_repository.tracked());
        for (const std::size_t column : m_columns.columnsOf("ticket"))
            m_hasTickets |= std::ranges::any_of(table.rows, [&](const auto& row) { return !row.at(column).empty(); });
        // An empty cell means that a ticket has no owner, and not that it has the other card's.
        for (const FieldId field : m_like.present()) {
            if (isFromTracker(field) && (field == FieldId("team") || std::ranges::count(trackerFields, field) > 0))
                m_like.set(field, {});
        }
    }

    Result<ImportPlan> plan(const Progress& progress)
    {
        if (auto fault = m_columns.fault(policyFor(m_options.folder).scanner()))
            return std::move(*fault);
        if (auto fault = faultOfSharedFields())
            return std::move(*fault);
        ImportPlan plan{m_workspace.root, std::vector<ImportRow>(m_table.rows.size())};
        std::vector<Ticket> tickets(plan.rows.size());
        const auto forEachRow = [&](auto step) {
            parallelFor(tickets.size(), cardsAtATime, [&](std::size_t i) {
                if (!progress.cancelled)
                    (this->*step)(i, tickets[i], plan.rows[i]);
            });
        };
        forEachRow(&ImportPlanner::read);
        if (!progress.cancelled)
            place(tickets, plan.rows);
        forEachRow(&ImportPlanner::finish);
        return plan;
    }

private:
    const Policy& policyFor(std::string_view path) const { return *m_workspace.policies->policyFor(path); }

    bool isFromTracker(FieldId field) const { return m_columns.has(field) || m_options.given.has(field); }

    std::string folderOf(const CardFields& card) const
    {
        const std::string folder = m_index.folderOf((card.has("team") ? card : m_like)["team"].text);
        // That folder's policy governs the card that these are to be like.
        if (isWithin(m_options.likePath, cardFolder) &&
            (!card.has("team") || (!folder.empty() && isWithin(m_options.likePath, folder))))
            return std::string(parentPath(m_options.likePath));
        return folder.empty() ? m_options.folder : folder;
    }

    std::shared_ptr<const Verdict> judged(SourcePtr source) const
    {
        const Card card(std::move(source), [&](const std::string& path) { return m_repository.open(path); });
        return std::make_shared<Verdict>(m_workspace.context->judge(card, *m_workspace.policies, m_repository));
    }

    Result<std::shared_ptr<const Verdict>> newCard(CardFields card, const std::string& path) const
    {
        card.fillFrom(m_like);
        if (!card.has("goal"))
            card.set("goal", card["title"]);
        completeSections(card, policyFor(path));
        if (auto reason = reasonToKeepOutOfGit({{"team", card["team"]}}, path, policyFor(path)))
            return Error{std::move(*reason)};
        // Its folder says so, in the one spelling that the team's other cards have.
        if (const std::string folder = m_index.folderOf(card["team"].text);
            isWithin(folder, cardFolder) && isWithin(path, folder))
            card.set("team", {});
        auto text = cardText(card);
        auto verdict = text ? judged(std::make_shared<Source>(path, std::move(*text))) : nullptr;
        // Judging has scanned the card, so only one in doubt is scanned again, field by field.
        const bool isValid = verdict && verdict->status != Status::Invalid;
        if (auto reason =
                isValid && verdict->secrets.empty() ? std::nullopt : reasonToKeepOutOfGit(card, path, policyFor(path)))
            return Error{std::move(*reason)};
        if (!isValid)
            return Error{verdict ? verdict->why() : safeText(text.error().message, policyFor(path).scanner())};
        return verdict;
    }

    std::optional<Error> faultOfSharedFields() const
    {
        const auto tried = newCard(m_options.given, childPath(folderOf(m_options.given), "ticket.yaml"));
        if (tried)
            return std::nullopt;
        return Error{"the fields for all rows make no card. " + capitalised(tried.error().message)};
    }

    void read(std::size_t index, Ticket& ticket, ImportRow& row) const
    {
        ticket.fields = m_options.given;
        ticket.fields.fillFrom(m_columns.fieldsOf(m_table.rows[index], m_workspace.root));
        ticket.existing = m_index.find(ticket.key(), ticket.title(), ticket.fields["goal"].text);
        row.path = ticket.existing ? ticket.existing->path : folderOf(ticket.fields);
        const Scanner& scanner = policyFor(row.path).scanner();
        row.place = m_table.placeOf(m_table.rows[index]);
        row.ticket = safeText(ticket.key(), scanner);
        row.title = safeFirstLine(ticket.title(), scanner);
        if (const std::string_view status = m_columns.droppedAs(m_table.rows[index]); !status.empty())
            ticket.dropped = "The tracker has it as " + safeQuote(status, scanner);
        if (choiceFor(index).isSkipped || (!ticket.dropped.empty() && !ticket.existing))
            row = {RowAction::Skipped, row.place, row.ticket, row.title, {}, ticket.existing ? "" : ticket.dropped};
        else if (ticket.title().empty())
            leaveOut(row, "It has neither a title nor a goal");
        else if (ticket.key().empty() && m_hasTickets)
            leaveOut(row, "It has no ticket, by which its card could be found again");
    }

    /// The title may repeat a secret that only the goal shows to be one.
    void refuse(const Ticket& ticket, ImportRow& row, std::string_view reason) const
    {
        row.title =
            safeFirstLine(concat(ticket.title(), "\n", ticket.fields["goal"].text), policyFor(row.path).scanner());
        leaveOut(row, capitalised(reason));
    }

    const RowChoice& choiceFor(std::size_t index) const
    {
        static const RowChoice none;
        const auto found = m_options.rowChoices.find(index);
        return found == m_options.rowChoices.end() ? none : found->second;
    }

    /// Gives each ticket one row, and each new one its path. Earlier rows go first, so this cannot be shared out.
    void place(const std::vector<Ticket>& tickets, std::vector<ImportRow>& rows)
    {
        StringMap<std::size_t> firstRows;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const Ticket& ticket = tickets[i];
            ImportRow& row = rows[i];
            if (row.action != RowAction::New)
                continue;
            const std::string name = ticket.key().empty() ? folded(ticket.title()) : ticketKey(ticket.key());
            const std::string identity = ticket.existing ? "/" + ticket.existing->path : name;
            const auto [first, isFirst] = firstRows.try_emplace(identity, i);
            if (!isFirst)
                settleRepeat(ticket, row, tickets[first->second], rows[first->second].place);
            else if (!ticket.existing)
                row.path = childPath(row.path, m_index.takeName(ticket.key(), ticket.title()));
        }
    }

    static void settleRepeat(const Ticket& ticket, ImportRow& row, const Ticket& first, const std::string& firstPlace)
    {
        const std::vector<FieldId> present = ticket.fields.present();
        const bool isCopy = present == first.fields.present() && std::ranges::all_of(present, [&](FieldId field) {
                                return ticket.fields[field].signature() == first.fields[field].signature();
                            });
        leaveOut(row, isCopy ? "It repeats " + firstPlace
                             : concat("It has the ", ticket.key().empty() ? "title" : "ticket", " of ", firstPlace,
                                      ", with other values"));
        row.action = isCopy ? RowAction::Skipped : RowAction::LeftOut;
    }

    void finish(std::size_t index, Ticket& ticket, ImportRow& row) const
    {
        if (row.action != RowAction::New)
            return;
        if (!ticket.existing)
            create(ticket, choiceFor(index), row);
        else if (!ticket.existing->card)
            row = {RowAction::Skipped, row.place, row.ticket, row.title, row.path, "The policy ignores its card"};
        else if (ticket.existing->isClosed())
            row.action = RowAction::Closed;
        else if (!ticket.existing->card->top())
            leaveOut(row, concat("Its card ", quote(ticket.existing->path), " cannot be read; repair that first"));
        else
            update(ticket, choiceFor(index), row);
    }

    void addNamedPaths(Ticket& ticket, const RowChoice& choice, ImportRow& row) const
    {
        const Policy& policy = policyFor(row.path);
        Value files = (ticket.fields.has("files") ? ticket.fields : m_like)["files"];
        files = files.isScalar() ? Value::ofTexts({files.text}) : Value::ofList(std::move(files.items));
        for (std::string& path : m_finder->pathsIn(concat(ticket.title(), "\n", ticket.fields["goal"].text))) {
            const auto isSame = [&](const Value& item) { return normalPath(item.text) == normalPath(path); };
            const auto isOnCard = [&](const ListedFile& file) { return file.path == path; };
            if (policy.sensitiveEntry(path) || std::ranges::any_of(files.items, isSame) ||
                (ticket.existing && std::ranges::any_of(ticket.existing->files.own(), isOnCard)))
                continue;
            const auto chosen = choice.paths.find(path);
            const bool isListed = chosen == choice.paths.end() ? m_options.listsNamedPaths : chosen->second;
            if (isListed)
                files.items.push_back(Value::ofText(path));
            row.namedPaths.push_back({std::move(path), isListed});
        }
        ticket.fields.set("files", std::move(files));
    }

    void create(Ticket& ticket, const RowChoice& choice, ImportRow& row) const
    {
        if (m_finder)
            addNamedPaths(ticket, choice, row);
        auto verdict = newCard(ticket.fields, row.path);
        if (!verdict)
            refuse(ticket, row, verdict.error().message);
        else if (existsOrDangles(m_workspace.root / row.path))
            leaveOut(row, concat(quote(row.path), " is there already, but is not checked as a job"));
        else
            row.verdict = std::move(*verdict);
    }

    /// The fields that are written into a card that is there, if they have changed.
    std::vector<FieldId> fieldsToUpdate(Ticket& ticket, const RowChoice& choice, ImportRow& row) const
    {
        std::vector<FieldId> ids;
        std::ranges::copy_if(trackerFields, std::back_inserter(ids),
                             [&](FieldId field) { return isFromTracker(field); });
        if (!m_options.overwrites)
            return ids;
        CardFields given = m_options.given;
        // Once a card is in git, someone may have chosen its class.
        if (const auto& tracked = m_repository.tracked();
            tracked && std::ranges::binary_search(*tracked, ticket.existing->path))
            given.set("data_class", {});
        if (m_finder) {
            if (!given.has("files"))
                ticket.fields.set("files", Value::of(ticket.existing->card->top()->node("files")));
            addNamedPaths(ticket, choice, row);
            given.set("files", ticket.fields["files"]);
        }
        // A team is a folder, and no card is moved.
        std::ranges::copy_if(given.present(), std::back_inserter(ids), [&](FieldId field) {
            return field != FieldId("team") && std::ranges::count(trackerFields, field) == 0;
        });
        return ids;
    }

    void update(Ticket& ticket, const RowChoice& choice, ImportRow& row) const
    {
        const Verdict& job = *ticket.existing;
        std::vector<FieldId> writable = fieldsToUpdate(ticket, choice, row);
        CardUpdate change(job, ticket.fields, std::move(writable), m_index, m_workspace.root);
        if (const auto reason = change.writes() || change.differs()
                                    ? reasonToKeepOutOfGit(ticket.fields, row.path, policyFor(row.path))
                                    : std::nullopt) {
            refuse(ticket, row, *reason);
            return;
        }
        auto source = change.edit(m_repository);
        if (!source) {
            leaveOut(row, concat(quote(job.path), " cannot be updated: ", source.error().message));
            return;
        }
        row.note = change.note(ticket.dropped);
        row.differs = change.differs() || !ticket.dropped.empty();
        row.action = row.differs ? RowAction::Differs : RowAction::Unchanged;
        if (change.writes())
            row.action = RowAction::Updated;
        row.before = job.source;
        row.verdict = change.writes() ? judged(std::move(*source)) : std::make_shared<Verdict>(job);
        if (row.verdict->status == Status::Invalid && job.status != Status::Invalid)
            leaveOut(row, concat(quote(job.path), " would become invalid. ", row.verdict->why()));
    }

    const ExportTable& m_table;
    const ImportOptions& m_options;
    const Report& m_workspace;
    const Repository& m_repository;
    CardFields m_like;
    ColumnMap m_columns;
    CardIndex m_index;
    std::optional<PathFinder> m_finder;
    bool m_hasTickets = false;
};

} // namespace

Result<Report, Failure> checkBeforeImport(CheckRequest request, const std::string& folder, Progress& progress)
{
    request.paths.clear();
    request.keepCards = true;
    if (!isWithin(folder, cardFolder)) {
        const auto scope = scopeOf(request);
        if (!scope)
            return scope.error();
        request.paths.push_back(scope->root / folder);
        for (const std::string& path : scope->paths)
            request.paths.push_back(scope->root / path);
    }
    return check(request, progress);
}

Result<ImportPlan> planImport(const ExportTable& table, const ImportOptions& options, const Report& workspace,
                              const Progress& progress)
{
    // A ticket's card may be any of them.
    const auto here = checkNoneLeftOut(workspace.root, [&](const std::string& file) {
        const std::string path = std::filesystem::path(file).lexically_relative(workspace.root);
        return hasDocumentExtension(path) && (isInJobFolder(path) || isWithin(path, options.folder));
    });
    if (!here)
        return Error{maskedName(here.error().message, workspace.policies->policyFor(".")->scanner())};
    return ImportPlanner(table, options, workspace).plan(progress);
}

} // namespace jobgate
