#include "policy/layer.h"

#include "base/names.h"
#include "base/paths.h"
#include "base/well_known.h"
#include "card/record.h"
#include "document/scalars.h"
#include "document/typos.h"
#include "policy/runner_reader.h"
#include "policy/values/entry_keys.h"
#include "policy/values/file_pattern.h"
#include "scan/fingerprints.h"

namespace jobgate {
namespace {

/// Thousands of patterns such as `data/customer-17-*.csv` would share one bucket, and each look-up would try them all.
std::string chooseBucket(Setting& setting, const PolicyEntry& entry)
{
    constexpr std::size_t crowd = 32;
    const auto filedUnder = [&](std::string_view bucket) {
        const auto found = setting.buckets.find(bucket);
        return found == setting.buckets.end() ? 0 : found->second.size();
    };
    std::string usual = bucketOf(entry);
    if (entry.key->type != EntryType::FilePattern || filedUnder(usual) < crowd)
        return usual;
    const std::vector<std::string_view> pieces = plainPiecesOf(entry.normal);
    const auto rarest = std::ranges::min_element(pieces, {}, filedUnder);
    if (rarest == pieces.end())
        return usual;
    setting.pieceLengths.insert(rarest->size());
    return std::string(*rarest);
}

auto meaningOf(const PolicyEntry& entry)
{
    return std::tie(entry.normal, entry.cards, entry.rule, entry.expires);
}

/// The keys that an entry of `key` may have when it is a mapping.
std::vector<std::string_view> entryKeysOf(KeyId key)
{
    std::vector<std::string_view> names{key->valueKey()};
    std::ranges::transform(detailKeys, std::back_inserter(names), &EntryKey::name);
    if (key->type == EntryType::Exception)
        std::ranges::transform(exceptionKeys, std::back_inserter(names), &EntryKey::name);
    if (key->type == EntryType::Runner)
        std::ranges::transform(runnerKeys, std::back_inserter(names), &EntryKey::name);
    return names;
}

class LayerReader {
public:
    LayerReader(const Document& document, Layer& layer) : m_document(document), m_layer(layer) {}

    Findings read()
    {
        for (const Member& member : m_document.root().members()) {
            const auto key = keyNamed(member.key.text());
            if (key && m_layer.setting(*key))
                report("duplicate-key", member.key, "This key is already set, in another spelling");
            else if (key)
                m_layer.settings.at(key->index()) = readSetting(*key, member);
            else if (!isExtensionKey(member.key.text()))
                reportUnknown(member.key, closestKey(member.key.text()));
        }
        return std::move(m_findings);
    }

private:
    void report(RuleId rule, const Node& node, const std::string& message)
    {
        m_findings.push_back({rule, m_document.placeOf(node), message});
    }

    void reportUnknown(const Node& key, std::string_view meant)
    {
        report("unknown-policy-key", key, concat("Unknown key ", quote(key.text()), suggestionOf(meant)));
    }

    std::unique_ptr<Setting> readSetting(KeyId key, const Member& member)
    {
        auto setting = std::make_unique<Setting>(Setting{.key = m_document.placeOf(member.key)});
        if (!key->isList() && (member.value.isList() || member.value.isNull())) {
            report("bad-policy-entry", member.value.isNull() ? member.key : member.value,
                   concat(quote(key->name), " takes a single value, not ", member.value.description()));
            return setting;
        }
        setting->entries.reserve(member.value.items().size());
        for (const Node& item : member.value.items()) {
            auto entry = readEntry(key, item);
            if (!entry)
                continue;
            fileUnder(chooseBucket(*setting, *entry), *entry, *setting);
            if (key->type == EntryType::Command)
                fileUnder(commandBucket(entry->normal), *entry, *setting);
            setting->entries.push_back(std::move(*entry));
        }
        return setting;
    }

    /// For the entry that is added next.
    void fileUnder(const std::string& bucket, const PolicyEntry& entry, Setting& setting)
    {
        setting.longestBucket = std::max(setting.longestBucket, bucket.size());
        std::vector<std::uint32_t>& filed = setting.buckets[bucket];
        if (const Runner* first = filed.empty() ? nullptr : setting.entries[filed.front()].runner.get();
            first && !(first->covers(*entry.runner) && entry.runner->covers(*first)))
            m_findings.push_back({"bad-policy-entry", entry.place,
                                  concat("Another runner has this name, on line ", first->place.position().line)});
        // A repeat could never be the first to match, and would only make every look-up longer.
        if (filed.empty() || meaningOf(setting.entries[filed.front()]) != meaningOf(entry))
            filed.push_back(static_cast<std::uint32_t>(setting.entries.size()));
    }

    std::optional<PolicyEntry> readEntry(KeyId key, const Node& item)
    {
        const std::size_t faultsBefore = m_findings.size();
        PolicyEntry entry{key};
        for (const Member& member : item.members())
            readDetail(entry, member);
        const Member* named = item.find(key->valueKey());
        const Node& value = named ? named->value : item;
        if (key->type == EntryType::Runner)
            entry.runner = std::make_shared<Runner>(readRunner(m_document, item, m_findings));
        if (m_findings.size() > faultsBefore)
            return std::nullopt;
        if (entry.cards.empty() && !entry.file.empty())
            entry.cards = everyCard;
        if (key->type == EntryType::Exception && (!entry.rule || entry.cards.empty() || !named || entry.reason.empty()))
            report("bad-policy-entry", item,
                   "An exception needs a `rule`, a `card` or a `file`, a `value` and a `reason`");
        else if (!entry.file.empty() && !findsValuesInFiles(*entry.rule))
            report("bad-policy-entry", item, "Only an exception for what the scan finds in a file can name a `file`");
        else if (!value.isScalar())
            report("bad-policy-entry", item,
                   concat("An entry of ", quote(key->name), " is a ", key->valueKey(), ", or a mapping with a ",
                          quote(key->valueKey())));
        else
            readValue(entry, value);
        return m_findings.size() > faultsBefore ? std::nullopt : std::optional(std::move(entry));
    }

    void readValue(PolicyEntry& entry, const Node& value)
    {
        const bool mayHoldCommas =
            !entry.key->isList() || entry.key->type == EntryType::Regex || entry.key->type == EntryType::Exception ||
            (entry.key->type == EntryType::Host && value.text().starts_with('[') && contains(value.text(), "::"));
        auto finding = mayHoldCommas ? std::nullopt : listInString(m_document, entry.key->name, value);
        // A host's syntax is checked in full, and may end with a dot.
        if (!finding && !mayHoldCommas && entry.key->kind == KeyKind::Ban && entry.key->type != EntryType::Host)
            finding = typoInBan({entry.key->name, value.text(), m_document.placeOf(value)},
                                entry.key->type == EntryType::FilePattern || entry.key->type == EntryType::Sink,
                                [&](std::string_view text) {
                                    const auto normal = normalEntry(entry.key, text);
                                    return normal ? *normal : "";
                                });
        if (finding) {
            m_findings.push_back(std::move(*finding));
            return;
        }
        entry.value = trimmed(value.text());
        entry.place = m_document.placeOf(value);
        auto normal = entry.rule ? waivedValue(*entry.rule, entry.value) : normalEntry(entry.key, entry.value);
        if (normal)
            entry.normal = std::move(*normal);
        else
            report("bad-policy-entry", value, concat("This ", entry.key->noun, " ", normal.error().message));
    }

    void readDetail(PolicyEntry& entry, const Member& member)
    {
        const std::string name = normalizedKey(member.key.text());
        const std::string_view text = trimmed(member.value.text());
        const std::vector<std::string_view> known = entryKeysOf(entry.key);
        const auto isNamed = [&](std::string_view key) { return key == name || sameName(key, name); };
        if (entry.key->type == EntryType::Runner && std::ranges::any_of(runnerKeys, isNamed, &EntryKey::name))
            return;
        if (std::ranges::find(known, name) == known.end())
            reportUnknown(member.key, closestName(name, known));
        else if (member.value.isList() || member.value.isMap())
            report("bad-policy-entry", member.value, concat(quote(name), " takes a single value"));
        else if (name == "reason")
            entry.reason = text;
        else if (name == "ticket")
            entry.ticket = text;
        else if (name == "owner")
            entry.owner = text;
        else if (name == "expires" && !text.empty())
            readExpiry(entry, member.value);
        else if (name == "rule")
            readRule(entry, member.value);
        else if (name == "card")
            readCards(entry, member.value);
        else if (name == "file")
            readReviewedFile(entry, member.value);
    }

    void readReviewedFile(PolicyEntry& entry, const Node& value)
    {
        entry.file = normalPath(trimmed(value.text()));
        if (!isBelowRoot(entry.file))
            report("bad-policy-entry", value, "`file` takes the path of a file in the workspace, from its root");
    }

    void readExpiry(PolicyEntry& entry, const Node& value)
    {
        entry.expires = parseDate(trimmed(value.text()));
        if (!entry.expires)
            report("bad-policy-entry", value, "`expires` takes a date as year, month and day, such as `2027-03-01`");
    }

    void readRule(PolicyEntry& entry, const Node& value)
    {
        entry.rule = ruleNamed(value.text());
        if (!entry.rule)
            report("bad-policy-entry", value, concat("No rule is named ", quote(value.text())));
    }

    void readCards(PolicyEntry& entry, const Node& value)
    {
        if (auto pattern = normalPattern(value.text()))
            entry.cards = std::move(*pattern);
        else
            report("bad-policy-entry", value, "This pattern " + pattern.error().message);
    }

    const Document& m_document;
    Layer& m_layer;
    Findings m_findings;
};

Findings readInto(Layer& layer, bool isExtended)
{
    auto document = parseMapping(layer.source, "policy");
    if (!document) {
        if (document.error().rule == RuleId("not-a-mapping"))
            document.error().advice = "Write `key: value` lines, or `{}` for a policy that sets nothing.";
        return {std::move(document.error())};
    }
    Findings findings = LayerReader(*document, layer).read();
    if (!isExtended)
        return findings;
    if (const Setting* further = layer.setting("extends"))
        findings.push_back({"bad-extends",
                            further->key,
                            "A company's policy cannot extend another",
                            {},
                            "Merge the two, or pull the one that this extends."});
    layer.record = copyRecordIn(layer.source->text());
    layer.isEditedCopy = layer.record ? layer.record->digest != meaningDigestOf(*document)
                                      : fileName(layer.source->path()) == companyCopyName;
    return findings;
}

Result<LayerPtr, Findings> readExtended(Layer layer)
{
    if (Findings findings = readInto(layer, true); !findings.empty())
        return findings;
    return std::make_shared<const Layer>(std::move(layer));
}

Result<LayerPtr, Findings> companyOf(const Layer& layer, const PolicyEntry& named, const OpenSource& open)
{
    if (!isBelowRoot(named.normal) || isAnchored(named.normal))
        return Findings{{"bad-extends",
                         named.place,
                         "`extends` names a copy inside this repository",
                         {},
                         "Make the copy with `jobgate policy pull SOURCE`."}};
    const bool isOuter = layer.level == Layer::Level::Outer;
    auto source = open(isOuter ? childPath(layer.folder, named.normal) : named.normal);
    if (!source && source.error().rule == RuleId("unreadable-file"))
        return Findings{{"bad-extends", named.place, concat(quote(named.value), ": ", source.error().message)}};
    if (!source)
        return Findings{std::move(source.error())};
    return isOuter ? readExtended({layer.level, layer.folder, std::move(*source), {}, layer.pathToRoot})
                   : readCompanyLayer(std::move(*source));
}

Result<LayerPtr, Findings> readWhole(Layer layer, const OpenSource& open)
{
    if (Findings findings = readInto(layer, false); !findings.empty())
        return findings;
    if (const Setting* extends = layer.level == Layer::Level::Team ? nullptr : layer.setting("extends")) {
        auto company = companyOf(layer, extends->entries.front(), open);
        if (!company)
            return company;
        layer.company = std::move(*company);
    }
    return std::make_shared<const Layer>(std::move(layer));
}

} // namespace

Result<LayerPtr, Findings> readLayer(Result<SourcePtr, Finding> source, std::string folder, const OpenSource& open)
{
    if (!source)
        return Findings{std::move(source.error())};
    const Layer::Level level = folder == "." ? Layer::Level::Organisation : Layer::Level::Team;
    return readWhole({level, std::move(folder), std::move(*source)}, open);
}

Result<LayerPtr, Findings> readOuterLayer(Result<SourcePtr, Finding> source, std::string folder, std::string pathToRoot,
                                          const OpenSource& open)
{
    if (!source)
        return Findings{std::move(source.error())};
    return readWhole({Layer::Level::Outer, std::move(folder), std::move(*source), {}, std::move(pathToRoot)}, open);
}

Result<LayerPtr, Findings> readCompanyLayer(SourcePtr source)
{
    return readExtended({Layer::Level::Company, std::string(companyFolder), std::move(source)});
}

OpenSource openingOnly(SourcePtr source)
{
    return [source = std::move(source)](const std::string& path) -> Result<SourcePtr, Finding> {
        if (!source)
            return Finding{"unreadable-file", Place::ofFile(path), "The file cannot be read"};
        return source;
    };
}

bool staysWithRepository(KeyId key, const Layer& company)
{
    // The signers' file lies in the repository, whoever names it.
    return key == KeyId("ignore") || key == KeyId("extends") ||
           (key == KeyId("allowed_signers") && !company.setting(key));
}

std::vector<SourcePtr> sourcesOf(const std::vector<LayerPtr>& layers)
{
    std::vector<SourcePtr> sources;
    for (const LayerPtr& layer : layers) {
        if (layer->company)
            sources.push_back(layer->company->source);
        sources.push_back(layer->source);
    }
    return sources;
}

const LayerPtr& builtInLayer()
{
    static const LayerPtr layer =
        *readWhole({Layer::Level::BuiltIn, ".",
                    std::make_shared<Source>(std::string(builtInPolicyPath), readResource("built-in-policy.yaml"))},
                   {});
    return layer;
}

} // namespace jobgate
