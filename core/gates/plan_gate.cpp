#include "gates/plan_gate.h"

#include "base/paths.h"
#include "commands/shell/directory_flow.h"
#include "document/scalars.h"
#include "gates/citations.h"
#include "gates/job_class.h"
#include "gates/sensitive_names.h"

#include <bitset>
#include <set>

namespace jobgate {
namespace {

/// The kinds of assumption that a plan can make.
enum class RedFlag { Path, Setting, InventedHost, Retries, Egress, Credential, User, JobClass };

bool isSystemPath(std::string_view path, bool written)
{
    constexpr std::string_view programFolders =
        "/bin /sbin /usr/bin /usr/sbin /usr/local/bin /usr/local/sbin /opt/homebrew/bin";
    return isListed(path, "/dev/null /dev/stdin /dev/stdout /dev/stderr") ||
           (!written && (isListed(path, programFolders) || isListed(parentPath(path), programFolders)));
}

void collectScalars(const Node& node, std::vector<std::string_view>& values)
{
    if (node.isScalar())
        values.push_back(trimmed(node.text()));
    for (const Member& member : node.members())
        collectScalars(member.value, values);
    for (const Node& item : node.isList() ? node.items() : std::span<const Node>())
        collectScalars(item, values);
}

class PlanGate {
public:
    /// `record` is the plan, or the card that has the test; messages call that `subject`.
    PlanGate(GateContext& context, const Record& record, std::string_view subject)
        : m_context(context), m_record(record), m_subject(subject), m_citations(context)
    {
    }

    void checkPlan(const std::vector<Mention>& mentions)
    {
        m_context.verdict.runtime.reserve(4);
        checkListed("directory-not-allowed", "Working directory", m_record.text("working_directory"),
                    m_record.placeOf("working_directory"), RedFlag::Path);
        checkMentions(mentions);
        for (const Member* member : m_record.otherMembers()) {
            if (!isExtensionKey(member->key.text()))
                checkUnknownKey(*member);
        }
        raiseIf(checkJobClass(m_context, m_hasEgress), RedFlag::JobClass);
        m_context.verdict.redFlags = static_cast<std::uint8_t>(m_flags.count());
    }

    void checkMentions(const std::vector<Mention>& mentions)
    {
        // A value that stands in many places is judged, and listed, at the first.
        std::set<std::tuple<Mention::Kind, std::string_view, std::string_view, bool>> seen;
        for (const Mention& mention : mentions) {
            if (seen.emplace(mention.kind, mention.value, mention.directory, mention.written).second)
                check(mention, {m_record.source(), mention.span});
        }
    }

private:
    void raiseIf(bool refused, RedFlag flag)
    {
        if (refused)
            m_flags.set(static_cast<std::size_t>(flag));
    }

    void list(std::string_view label, std::string_view value, const PolicyEntry* entry)
    {
        m_context.verdict.runtime.push_back({std::string(label), std::string(value),
                                             entry ? entry->place.pathAndLine() : "", entry ? entry->place : Place()});
    }

    void check(const Mention& mention, const Place& place)
    {
        const std::string& value = mention.value;
        switch (mention.kind) {
        case Mention::Kind::HostOrFile:
            if (!exists(mention))
                checkHost(mention, place);
            break;
        case Mention::Kind::Host:
            checkHost(mention, place);
            break;
        case Mention::Kind::Path:
            checkPath(mention, place);
            break;
        case Mention::Kind::Timezone:
            checkListed("timezone-not-allowed", "Timezone", value, place, RedFlag::Setting);
            break;
        case Mention::Kind::Locale:
            checkCitable("locale-not-allowed", "Locale", place,
                         {Citable::Kind::Setting, {"locale", mention.origin}, {value}}, RedFlag::Setting);
            break;
        case Mention::Kind::Umask:
            checkCitable("umask-not-allowed", "Umask", place,
                         {Citable::Kind::Setting, {"umask", mention.origin}, {value}}, RedFlag::Setting);
            break;
        case Mention::Kind::User:
            checkCitable("user-not-allowed", "User", place, {Citable::Kind::User, {"user"}, {value}}, RedFlag::User);
            break;
        case Mention::Kind::Retries:
            checkRetries(value, place);
            break;
        case Mention::Kind::Credential:
            checkCredential(mention, place);
            break;
        case Mention::Kind::SecretReference:
            checkListed("secret-not-allowed", "Secret", value, place, RedFlag::Credential);
            break;
        case Mention::Kind::ForbiddenCommand:
            m_context.report(m_context.banned("forbidden-command", value, place, *mention.entry));
            break;
        case Mention::Kind::UnreadableCommand:
            m_context.report(
                {"unreadable-command", place, "The command cannot be read: " + value, std::string(mention.origin)});
            break;
        }
    }

    void checkListed(RuleId rule, std::string_view label, std::string_view value, const Place& place, RedFlag flag)
    {
        const PolicyEntry* entry = m_context.checkAllowed(rule, value, place);
        raiseIf(!entry && m_context.verdict.findings.back().isError(), flag);
        list(label, value, entry);
    }

    void checkHost(const Mention& mention, const Place& place)
    {
        m_hasEgress = true;
        const auto result = m_context.screen("forbidden-host", "host-not-allowed", mention.value, place);
        raiseIf(result.refused, mention.origin == "egress_hosts" ? RedFlag::Egress : RedFlag::InventedHost);
        list("Network host", mention.value, result.entry);
    }

    void checkRetries(std::string_view value, const Place& place)
    {
        const int asked = parseCount(value).value_or(std::numeric_limits<int>::max());
        const PolicyEntry* entry = m_context.policy.budgetEntry("max_retries");
        const int allowed = *m_context.policy.budget("max_retries");
        m_context.use(entry);
        list("Retries", concat(asked), asked <= allowed ? entry : nullptr);
        if (asked == 0 && !entry)
            m_context.verdict.runtime.back().source = "built in";
        if (asked <= allowed)
            return;
        raiseIf(m_context.report({"retries-over-budget", place,
                                  concat("The ", m_subject, " asks for ", counted(asked, "retry", "retries"),
                                         ", but the policy allows ", entry ? entry->normal : "none"),
                                  concat(asked), concat("Lower the retries to ", allowed, "."),
                                  entry ? entry->place : Place()}),
                RedFlag::Retries);
    }

    void checkCredential(const Mention& mention, const Place& place)
    {
        m_context.use(mention.entry);
        const bool logged = mention.origin == "log_format";
        const bool hasName =
            !isOneOf(mention.value, {unnamed::passwordInUrl, unnamed::tokenInUrl, unnamed::tokenAfterLogin});
        const std::string subject = hasName ? quote(mention.value) : "A " + mention.value;
        raiseIf(m_context.report({"credential-in-plan", place,
                                  concat(subject, logged ? " would write a credential to the log"
                                                         : concat(" puts a credential into the ", m_subject)),
                                  mention.value, logged ? "Take it out of `log_format`." : "",
                                  mention.entry ? mention.entry->place : Place()}),
                RedFlag::Credential);
    }

    /// Lists the value with its citation and returns true if one holds; else adds the reason to `refusal`.
    bool cite(std::string_view label, std::string_view value, const Citable& citable, Finding& refusal)
    {
        Citation citation = m_citations.find(citable);
        if (citation.isTicket()) {
            m_context.report({"unchecked-ticket", citation.place,
                              concat(quote(citation.source), " vouches for ", quote(citable.keys.front()),
                                     ", and cannot be checked offline"),
                              citation.source});
        }
        refusal.message += citation.fault.empty() ? "" : ", and " + citation.fault;
        const bool holds = !citation.source.empty();
        m_context.verdict.runtime.push_back(
            {std::string(label), std::string(value), std::move(citation.source), std::move(citation.place)});
        return holds;
    }

    void checkCitable(RuleId rule, std::string_view label, const Place& place, const Citable& citable, RedFlag flag,
                      std::string_view resolved = {})
    {
        const std::string_view value = resolved.empty() ? citable.values.front() : resolved;
        const Match match = m_context.policy.match(keyOf(rule), value);
        if (match) {
            m_context.use(match.entry);
            list(label, value, match.entry);
        } else if (Finding refusal = m_context.notAllowed(rule, value, place, match);
                   !cite(label, value, citable, refusal)) {
            raiseIf(m_context.report(std::move(refusal)), flag);
        }
    }

    void checkUnknownKey(const Member& member)
    {
        const std::string_view key = member.key.text();
        Citable citable{Citable::Kind::Setting, {key}};
        collectScalars(member.value, citable.values);
        Finding refusal{"uncited-key", m_record.placeOf(member.key),
                        concat("Nothing vouches for the unknown key ", quote(key)), std::string(key)};
        if (!cite(key, joined(citable.values, ", "), citable, refusal))
            m_context.report(std::move(refusal));
    }

    /// From the root, where the run would look for it.
    std::string located(const Mention& mention) const
    {
        const Record* plan = m_context.card.plan();
        std::string path = normalPath(plan ? plan->text("working_directory") : ".");
        // A directory outside the root is where the host keeps its copy of the root.
        if (leavesRoot(path))
            path = ".";
        return pathAfterStep(pathAfterStep(path, mention.directory), mention.value);
    }

    bool exists(const Mention& mention) const
    {
        return m_context.repository.facts(located(mention)).kind != FileFacts::Kind::Missing ||
               m_context.repository.facts(mention.value).kind != FileFacts::Kind::Missing;
    }

    /// A test's sandbox has these folders.
    bool isToolchainOfTest(const FileFacts& facts, const Mention& mention) const
    {
        return &m_record != m_context.card.plan() && !mention.written &&
               m_context.policy.match("toolchains", facts.realPath());
    }

    void checkPath(const Mention& mention, const Place& place)
    {
        if (isOneOf(mention.value, {"process.env", "import.meta.env"}))
            return;
        const FileFacts& facts = m_context.repository.facts(located(mention));
        std::string plain = normalPath(mention.value);
        std::erase_if(plain, [](char c) { return c == '*' || c == '?'; });
        // People also write paths from the root, whatever the working directory, and behind wildcards.
        auto sensitive = sensitiveName(m_context, "sensitive-path", {plain}, place);
        if (!sensitive)
            sensitive = sensitiveName(m_context, "sensitive-path", facts, place);
        if (sensitive && m_context.report(std::move(*sensitive))) {
            raiseIf(true, RedFlag::Path);
        } else if (facts.outsideRoot && !isSystemPath(facts.realPath(), mention.written) &&
                   !isToolchainOfTest(facts, mention)) {
            checkCitable(
                "path-not-allowed", "Path", place,
                {Citable::Kind::Path, {mention.value, mention.origin, "argv", "env", "path", "paths"}, {mention.value}},
                RedFlag::Path, facts.realPath());
        } else if (!facts.outsideRoot && !mention.doubtful && !exists(mention) &&
                   !m_context.policy.match("working_directory", mention.value)) {
            m_context.report(
                {"unknown-path", place, concat("The repository has no ", quote(mention.value)), mention.value});
        }
    }

    GateContext& m_context;
    const Record& m_record;
    std::string_view m_subject;
    Citations m_citations;
    std::bitset<8> m_flags;
    bool m_hasEgress = false;
};

} // namespace

void applyPlanGate(GateContext& context, const std::vector<Mention>& mentions)
{
    PlanGate(context, *context.card.plan(), "plan").checkPlan(mentions);
}

void checkTestCommand(GateContext& context, const std::vector<Mention>& mentions)
{
    PlanGate(context, *context.card.top(), "test").checkMentions(mentions);
}

} // namespace jobgate
