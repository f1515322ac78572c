#include "report/import_report.h"

#include "base/text.h"
#include "report/markup/widths.h"

namespace jobgate {
namespace {

std::string columnsReadFrom(const ExportTable& table, const ImportOptions& options, const Scanner& scanner)
{
    const ColumnMap map(table, options.columns);
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        std::vector<std::string> headings;
        for (const std::size_t column : map.columnsOf(FieldId::at(i)))
            headings.push_back(safeQuote(table.headings[column], scanner));
        headings.erase(std::ranges::unique(headings).begin(), headings.end());
        if (!headings.empty() && !options.given.has(FieldId::at(i)))
            parts.push_back(concat(fields.at(i).name, " from ", joined(headings, " and ")));
    }
    return concat("Reading ", joined(parts, ", "), ".");
}

std::string importLine(const ImportRow& row, bool showsVerdicts, Style style)
{
    constexpr std::size_t labelWidth = 10;
    Tone tone = row.isWritten() ? Tone::Good : Tone::Dim;
    if (row.action == RowAction::LeftOut)
        tone = Tone::Bad;
    else if (row.differs)
        tone = Tone::Warn;
    const std::string& name = row.ticket.empty() ? row.title : row.ticket;
    std::string line = concat(style(tone, padded(labelOf(row.action), labelWidth)), name.empty() ? "" : quote(name),
                              name.empty() ? "" : "  ", row.path.empty() ? row.place : printable(row.path));
    line += row.note.empty() ? "" : "  " + row.note;
    if (row.action == RowAction::New || (row.isWritten() && showsVerdicts)) {
        line += "  " + style(toneOf(row.verdict->status), nameOf(row.verdict->status));
        line += row.verdict->needsFixing() ? ": " + row.verdict->why() : "";
    }
    return line + "\n";
}

} // namespace

std::string importReport(const ExportTable& table, const ImportOptions& options, const ImportPlan& plan,
                         const Scanner& scanner, Style style)
{
    std::string text = style(Tone::Dim, columnsReadFrom(table, options, scanner)) + "\n\n";
    const std::size_t start = text.size();
    for (const ImportRow& row : plan.rows) {
        if (row.action != RowAction::Unchanged)
            text += importLine(row, options.overwrites, style);
    }
    return concat(text, text.size() > start ? "\n" : "",
                  style(Tone::Strong, concat(counted(plan.rows.size(), "row"), ": ", plan.summary(), ".")), "\n");
}

std::string adviceAfterImport(const ImportOptions& options, const ImportPlan& plan)
{
    const auto isGiven = [&](FieldId field) {
        return options.given.has(field) || options.like.has(field) ||
               std::ranges::count(options.columns, field, &ColumnChoice::field) > 0;
    };
    const auto isNewWithoutFiles = [](const ImportRow& row) {
        return row.action == RowAction::New && row.verdict->files.empty();
    };
    const bool addsAny = plan.count(RowAction::New) > 0;
    std::string text;
    if (addsAny && !isGiven("data_class"))
        text += "  --set data_class=CLASS            without one, a card is `restricted` and stays here\n";
    if (!isGiven("files") && std::ranges::any_of(plan.rows, isNewWithoutFiles))
        text += concat("  --set files=PATH", options.listsNamedPaths ? "                " : " or --add-paths ",
                       "  some list no files\n");
    if (addsAny && !isGiven("test") && !isGiven("argv") && !isGiven("plan"))
        text += "  --set test=COMMAND                without one, no packet can pass\n";
    if (!text.empty())
        return "To complete the new cards, import again with --overwrite and:\n" + text;
    const bool hasValues = !options.given.present().empty() || options.listsNamedPaths;
    return hasValues && !options.overwrites && plan.count(RowAction::Differs) > 0
               ? "Add --overwrite to write what --set and --add-paths give into the cards that are there.\n"
               : "";
}

} // namespace jobgate
