#include "core/gates/case_workspace.h"

#include "base/json_writer.h"
#include "base/text.h"
#include "support/samples.h"

#include <QStringEncoder>

namespace jobgate::test {
namespace {

using Keys = std::vector<std::pair<std::string, std::string>>;

Document parsed(std::string text)
{
    auto document = Document::parse(std::make_shared<Source>("case.yaml", std::move(text)));
    if (!document)
        throw std::runtime_error(concat(document.error().place.pathLineAndColumn(), " ", document.error().message));
    return std::move(*document);
}

std::string madeUpPeople()
{
    std::string rows = "Name;E-mail;Date of birth\\n";
    for (const std::string_view name : {"barden", "halkor", "nespol", "seltor", "korlum", "denfol"})
        rows += concat("Ana ", name, ";ana.", name, "@", name, "-post.de;1981-02-03\\n");
    return concat("\"", rows, "\"");
}

void writeNode(JsonWriter& json, const Node& node)
{
    if (node.isScalar()) {
        json.value(node.text());
    } else if (node.isList()) {
        json.array(node.items(), [&](const Node& item) { writeNode(json, item); });
    } else if (node.isMap()) {
        json.object([&] {
            for (const Member& member : node.members())
                writeNode(json.key(member.key.text()), member.value);
        });
    } else {
        json.null();
    }
}

std::string jsonOf(const Node& node)
{
    std::string text;
    JsonWriter json(text);
    writeNode(json, node);
    return text;
}

void merge(Keys& keys, const Node& changes)
{
    for (const Member& member : changes.members()) {
        const auto old = std::ranges::find(keys, member.key.text(), &Keys::value_type::first);
        (old == keys.end() ? keys.emplace_back(member.key.text(), "") : *old).second = jsonOf(member.value);
    }
}

Keys changed(const std::string& sample, const Node& changes)
{
    Keys keys;
    merge(keys, parsed(sample).root());
    merge(keys, changes);
    return keys;
}

/// JSON with a key to a line, from the second; it is YAML as well.
std::string textOf(const Keys& keys)
{
    std::vector<std::string> lines;
    for (const auto& [key, value] : keys)
        lines.push_back(concat("\"", key, "\": ", value));
    return concat("{\n", joined(lines, ",\n"), "\n}");
}

const Node& valueOf(const Node& description, std::string_view key)
{
    static constexpr Node absent;
    const Member* member = description.find(key);
    return member ? member->value : absent;
}

std::string cardOf(const Node& description)
{
    if (description.find("text"))
        return std::string(valueOf(description, "text").text());
    Keys card;
    for (const auto& [section, sample] : {std::pair{"route", routeCard}, {"host", hostCard}}) {
        if (description.find(section))
            std::ranges::copy(changed(sample, valueOf(description, section)), std::back_inserter(card));
    }
    if (const Keys plan = changed(planFile, valueOf(description, "plan")); card.empty())
        card = plan;
    else if (description.find("plan"))
        card.emplace_back("plan", textOf(plan));
    for (const Node& dropped : valueOf(description, "drop").items())
        std::erase_if(card, [&](const auto& key) { return key.first == dropped.text(); });
    return textOf(card);
}

std::string encoded(const std::string& text, std::string_view encoding)
{
    if (encoding.empty())
        return text;
    QStringEncoder encoder(encoding == "utf-16" ? QStringConverter::Utf16 : QStringConverter::Utf8,
                           QStringConverter::Flag::WriteBom);
    return QByteArray(encoder.encode(QString::fromStdString(text))).toStdString();
}

} // namespace

Document readCases(const std::string& name)
{
    std::string text = *readFile(concat(JOBGATE_SOURCE_DIR "/tests/core/gates/cases/", name), maxDocumentBytes);
    while (contains(text, "$SECRET"))
        text = replaced(text, "$SECRET", madeUpSecret());
    while (contains(text, "$PEOPLE"))
        text = replaced(text, "$PEOPLE", madeUpPeople());
    return parsed(std::move(text));
}

Result<Report, Failure> checkCase(const Node& description)
{
    const auto text = [&](std::string_view key) { return std::string(valueOf(description, key).text()); };
    const TemporaryFolder folder;
    const Node& policy = valueOf(description, "policy");
    folder.write("agent-runtime.allow.yaml", policy.isScalar() ? text("policy") : textOf(changed(policyFile, policy)));
    folder.write("fixtures/a.json", "[1, 2]\n");
    const std::string usualName = description.find("text") ? "cards/job.yaml" : "cards/job.json";
    folder.write(description.find("file") ? text("file") : usualName, encoded(cardOf(description), text("encoding")));
    for (const auto& [path, content] : valueOf(description, "files").members())
        folder.write(std::string(path.text()), content.isScalar() ? std::string(content.text()) : jsonOf(content));
    for (const auto& [path, target] : valueOf(description, "links").members())
        folder.link(std::string(path.text()), std::string(target.text()));
    folder.git({"init", "--quiet"});
    folder.git({"add", "--all"});

    Progress progress;
    return check({.paths = {"cards"},
                  .currentFolder = folder.path(),
                  .policyFile = text("policy_file"),
                  .asOf = parseDate(text("as_of")).value_or(today())},
                 progress);
}

} // namespace jobgate::test
