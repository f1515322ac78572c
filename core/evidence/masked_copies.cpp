#include "evidence/masked_copies.h"

#include "base/text.h"
#include "evidence/diff/diff_text.h"
#include "policy/policy.h"
#include "policy/shown.h"
#include "runs/call_log.h"

namespace jobgate {

namespace {

/// The row's own part of each of these sorted spans, less the sign that starts it.
void addSpansIn(const DiffRow& row, std::string_view diff, std::span<const Span> spans, std::vector<Span>& out)
{
    const auto begin = static_cast<std::size_t>(row.text.data() - diff.data());
    const Span text = Span::of(begin + (row.isContent() ? 1 : 0), begin + row.text.size());
    for (auto span = std::ranges::upper_bound(spans, text.begin, {}, &Span::end);
         span != spans.end() && span->begin < text.end; ++span)
        out.push_back({std::max(span->begin, text.begin), std::min(span->end, text.end)});
}

bool fitsMaskedLine(std::string_view copy, std::string_view line)
{
    std::size_t mask = copy.find(maskRun);
    if (mask == std::string_view::npos || !line.starts_with(copy.substr(0, mask)))
        return copy == line;
    std::size_t at = mask;
    for (copy.remove_prefix(mask + maskRun.size()); (mask = copy.find(maskRun)) != std::string_view::npos;
         copy.remove_prefix(mask + maskRun.size())) {
        at = line.find(copy.substr(0, mask), at);
        if (at == std::string_view::npos)
            return false;
        at += mask;
    }
    return line.substr(at).ends_with(copy);
}

} // namespace

std::string maskedDiff(std::string_view diff, const Scanner& scanner, const std::set<std::size_t>& hiddenFiles)
{
    // A sign between a name and its value, or before a pattern's `^`, would hide a secret from the scan.
    const auto knowingSides = [&] {
        const DiffSides sides = sidesOf(diff);
        return scanner.knowing(secretsIn(sides.before, scanner)).knowing(secretsIn(sides.after, scanner));
    };
    const std::vector<Span> found = spansToMask(diff, knowingSides());
    const std::array everything{Span::of(0, diff.size())};
    std::vector<Span> spans;
    forEachDiffRow(diff, [&](const DiffRow& row) {
        const bool isHidden =
            row.kind == DiffRow::Kind::Binary || (row.isContent() && hiddenFiles.contains(row.files - 1));
        addSpansIn(row, diff, isHidden ? std::span<const Span>(everything) : found, spans);
    });
    return masked(diff, spans);
}

std::string withProseMasked(std::string_view diff, const Scanner& scanner)
{
    std::string text;
    std::string prose;
    forEachDiffRow(diff, [&](const DiffRow& row) {
        if (row.kind != DiffRow::Kind::Prose && !prose.empty())
            text += masked(std::exchange(prose, ""), scanner);
        (row.kind == DiffRow::Kind::Prose ? prose : text).append(row.text).push_back('\n');
    });
    text += masked(prose, scanner);
    if (!diff.empty() && !diff.ends_with('\n'))
        text.pop_back();
    return text;
}

std::string maskedPolicy(const Layer& layer, const Policy& policy)
{
    const std::string& text = layer.source->text();
    std::vector<Span> spans =
        layer.level == Layer::Level::BuiltIn ? std::vector<Span>() : spansToMask(text, policy.scanner());
    for (const auto& setting : layer.settings) {
        for (const PolicyEntry& entry : setting ? std::span(setting->entries) : std::span<const PolicyEntry>()) {
            const auto isInValue = [&](Span span) {
                return span.begin >= entry.place.span.begin && span.end <= entry.place.span.end;
            };
            if (std::ranges::any_of(spans, isInValue) && maskedValue(entry, policy) == entry.value)
                std::erase_if(spans, isInValue);
        }
    }
    return masked(text, spans);
}

std::string maskedCallLog(std::string_view log, const Scanner& scanner)
{
    auto records = readCallLog(log);
    if (!records)
        return masked(log, scanner);
    std::string text;
    for (CallRecord& record : *records) {
        for (std::string* field : {&record.via, &record.tool, &record.target, &record.reason})
            *field = masked(*field, scanner);
        text += lineOf(record);
    }
    return text;
}

bool isCopyOf(std::string_view copy, std::string_view original)
{
    return std::ranges::equal(split(copy, "\r\n"), split(original, "\r\n"), fitsMaskedLine);
}

} // namespace jobgate
