#include "scan/packed/member_scan.h"

#include "base/digest.h"
#include "base/replacing.h"
#include "base/text.h"
#include "scan/detectors/reading.h"
#include "scan/masking/mask.h"
#include "scan/member_names.h"
#include "scan/records/columns/people.h"
#include "scan/sought_secrets.h"
#include "scan/text_scan.h"
#include "system/parallel.h"

namespace jobgate {
namespace {

/// Enough of an archive in base64 to tell it from others, and no more than a wrapped line has.
constexpr std::size_t tellingDigits = 32;
constexpr std::size_t textsAtATime = 256;
constexpr std::size_t leastShare = std::size_t{1} << 12;

struct ScannedText {
    std::vector<Detection> detections;
    std::vector<FoundSecret> secrets;
    std::optional<FileError> error;
};

/// Gathers the detections of many members. Each keeps the fingerprint that it would have in a file of its own.
class MemberDetections {
public:
    MemberDetections(const Scanner& scanner, std::vector<Detection>& detections)
        : m_scanner(scanner), m_detections(detections), m_limit(detections.size() + memberDetectionLimit)
    {
    }

    void add(const std::string& member, Detection detection, bool mayRepeat, std::vector<std::string> hidden = {})
    {
        if (mayRepeat && wasFound(detection.fingerprint, member))
            return;
        if (m_detections.size() < m_limit) {
            m_seen.emplace(detection.fingerprint, member);
        } else {
            Excess& excess = m_excess.try_emplace(detection.rule.index(), m_detections.size()).first->second;
            excess.digest += std::stoull(sha256Of(detection.fingerprint).substr(0, 16), nullptr, 16);
            if (++excess.count > 1)
                return;
        }
        const Source& source = *detection.place.source;
        detection.place.source = std::make_shared<Source>(source.path(), source.text(), source.positionOf(0),
                                                          maskedMember(member, m_scanner.knowing(std::move(hidden))));
        m_detections.push_back(std::move(detection));
    }

    void finish()
    {
        for (const auto& [rule, excess] : m_excess) {
            if (excess.count == 1)
                continue;
            Detection& detection = m_detections[excess.index];
            detection.fingerprint = sha256Of(concat(excess.digest)).substr(0, detection.fingerprint.size());
            detection.label += concat(", and ", excess.count - 1, " more from there on,");
        }
    }

private:
    struct Excess {
        std::size_t index;
        std::uint64_t digest = 0;
        std::size_t count = 0;
    };

    /// In this member, or in one below it.
    bool wasFound(const std::string& fingerprint, const std::string& member) const
    {
        const auto next = m_seen.lower_bound({fingerprint, member});
        return next != m_seen.end() && next->first == fingerprint && next->second.starts_with(member);
    }

    const Scanner& m_scanner;
    std::vector<Detection>& m_detections;
    std::size_t m_limit;
    std::set<std::pair<std::string, std::string>> m_seen;
    /// By the rule's index.
    std::map<std::size_t, Excess> m_excess;
};

void scanMemberNames(const Unpacking& unpacking, const Scanner& scanner, const std::string& shownPath,
                     MemberDetections& found)
{
    std::set<std::string> seen;
    for (const std::string& member : unpacking.members) {
        for (const std::string& value : secretsInName(withReplacements(member, {{memberSeparator, "/"}}), scanner)) {
            if (!seen.insert(value).second)
                continue;
            Detection detection = detectionOf({.span = {}, .label = "secret in a name", .value = value});
            detection.place = Place::ofFile(maskedName(shownPath, scanner));
            found.add(member, std::move(detection), false);
        }
    }
}

/// A file that has passed a limit is refused whatever it holds, so only the start of each text is worth the time.
void shortenToReadPastLimit(Unpacking& unpacking)
{
    std::vector<UnpackedText>& texts = unpacking.texts;
    texts.resize(std::min(texts.size(), readPastLimit / leastShare));
    for (UnpackedText& text : texts)
        text.bytes = text.bytes.substr(0, readPastLimit / texts.size());
    unpacking.members.resize(std::min(unpacking.members.size(), readPastLimit / memberNameLimit));
}

/// An attachment is often named after the person whose record it holds.
std::vector<std::string> personInName(const UnpackedText& text, const Detection& detection)
{
    if (detection.rule != RuleId("customer-records"))
        return {};
    const Span end = Span::of(text.member.size(), text.member.size());
    const auto name = PeopleInText(text.member).nameNear(end, PeopleInText::Doubt::Allowed);
    if (!name || !contains(between(text.bytes, detection.span.begin, detection.span.end), name->in(text.member)))
        return {};
    return {std::string(name->in(text.member))};
}

/// A font's outlines spell `pw=` or `a:b@c` by chance, and seldom a whole word.
bool isChanceInStrings(const std::string& member, const Detection& detection)
{
    return member.ends_with(stringsMember) && detection.label == "password" &&
           !containsAnyPart(asciiLowerCase(detection.place.source->text()), {"pass", "pwd", "login", "user"});
}

} // namespace

bool scanMembers(Unpacking& unpacking, const Scanner& scanner, const std::string& shownPath, FileScan& scan)
{
    bool isOwnTextScanned = !unpacking.budget.isPassed();
    if (unpacking.budget.isPassed())
        shortenToReadPastLimit(unpacking);
    MemberDetections found(scanner, scan.detections);
    for (std::span<const UnpackedText> texts = unpacking.texts; !texts.empty() && !unpacking.budget.isCancelled();) {
        std::vector<ScannedText> scanned(std::min(texts.size(), textsAtATime));
        parallelFor(scanned.size(), 16, [&](std::size_t i) {
            TextScan text(scanner, shownPath, nullptr, texts[i].sender);
            scanned[i].error = giveChunks(texts[i].bytes, std::bind_front(&TextScan::add, &text));
            scanned[i].detections = text.finish();
            std::erase_if(scanned[i].detections, std::bind_front(isChanceInStrings, std::cref(texts[i].member)));
            if (!scanned[i].detections.empty())
                scanned[i].secrets = text.takeSecrets();
        });
        for (std::size_t i = 0; i < scanned.size(); ++i) {
            for (const Detection& detection : scanned[i].detections)
                found.add(texts[i].member, detection, texts[i].mayRepeat, personInName(texts[i], detection));
            if (scan.secrets.size() < foundSecretLimit)
                std::ranges::move(scanned[i].secrets, std::back_inserter(scan.secrets));
            if (const auto& error = scanned[i].error) {
                unpacking.noteUnread(texts[i].member, error->cause.substr(error->cause.find(' ') + 1));
                isOwnTextScanned = isOwnTextScanned && !texts[i].member.empty();
            }
        }
        texts = texts.subspan(scanned.size());
    }
    scanMemberNames(unpacking, scanner, shownPath, found);
    found.finish();
    return isOwnTextScanned;
}

std::vector<Detection> scanArchivesEncodedIn(std::string_view text, const Scanner& scanner,
                                             const FamiliarValues& isFamiliar)
{
    // They share one budget, as in a file.
    Unpacking unpacking;
    std::vector<Detection> all;
    for (EncodedArchives::Found& found : archivesEncodedIn(text)) {
        const Span digits = found.span;
        if (isFamiliar && isFamiliar(digits.in(text)))
            continue;
        unpacking.budget.admit(digits.end - digits.begin);
        const bool isSample = found.extent == EncodedArchives::Extent::Sample;
        // Tools cut their output short without a sign of it. What goes on after a gap would leave unread, unless it
        // has been read before.
        if (found.extent != EncodedArchives::Extent::Interrupted ||
            (isFamiliar && isFamiliar(digits.in(text).substr(0, tellingDigits))))
            found.extent = std::max(found.extent, EncodedArchives::Extent::Start);
        PackedFile(unpacking, {}).addEncoded(std::move(found));
        unpacking.finish();

        FileScan scan;
        scanMembers(unpacking, scanner, {}, scan);
        for (const Detection& inner : scan.detections)
            all.push_back({inner.rule, inner.label + " in an archive in base64", digits, {}, inner.fingerprint});
        if (unpacking.budget.isPassed()) {
            all.push_back(detectionOf({digits, "archive in base64 too large to scan", std::string(digits.in(text))}));
            break;
        }
        // Its own bytes are kept first, and are the same however the digits are wrapped.
        if (std::exchange(unpacking.unread, std::nullopt) && !isSample)
            all.push_back(detectionOf({digits, unreadArchiveLabel, unpacking.storage.front()}));
        unpacking.texts.clear();
        unpacking.members.clear();
        unpacking.strings.clear();
        unpacking.storage.clear();
    }
    return all;
}

} // namespace jobgate
