#include "report/saving.h"

#include "base/paths.h"
#include "base/text.h"
#include "base/well_known.h"
#include "card/record.h"
#include "evidence/packet.h"
#include "policy/keys.h"
#include "workspace/policy_files.h"
#include "workspace/root.h"

namespace jobgate {
namespace {

bool isRequiredKey(std::string_view key)
{
    const auto field = fieldNamed(key);
    return field && (*field)->required;
}

/// As some line of a broken card does, and none of a report.
bool startsWithRequiredKey(std::string_view line)
{
    const std::size_t colon = line.find(':');
    return colon != std::string_view::npos && isRequiredKey(joined(split(line.substr(0, colon), "{\"'"), ""));
}

bool holdsJobOrPolicy(const std::filesystem::path& path)
{
    // Reading a large earlier report would take longer than writing the new one.
    constexpr std::size_t largestRead = std::size_t{256} << 10;
    const auto source = decodeSource(path.string(), readFile(path.string(), largestRead));
    if (!source)
        return false;
    const auto document = Document::parse(*source);
    if (!document)
        return std::ranges::any_of(split((*source)->text(), "\r\n"), startsWithRequiredKey);
    return std::ranges::any_of(document->root().members(), [](const Member& member) {
        return isRequiredKey(member.key.text()) || keyNamed(member.key.text());
    });
}

bool isNamedAsJobOrPolicy(const std::filesystem::path& path, const std::filesystem::path& root)
{
    return isPolicyFileName(path.filename().string()) ||
           (hasDocumentExtension(path.string()) && isInJobFolder(pathFromRoot(path, root)));
}

} // namespace

Result<Done> saveReport(FileToSave file, const std::filesystem::path& root)
{
    std::error_code error;
    const std::filesystem::path given = std::filesystem::absolute(file.path, error);
    const std::filesystem::path target = std::filesystem::weakly_canonical(given, error);
    const auto refusal = [&](std::string_view cause) {
        return Error{concat(printable(file.name), cause, "; write the report elsewhere")};
    };
    if (std::filesystem::is_directory(target, error) || !given.has_filename())
        return refusal(" is a folder");
    if (isNamedAsJobOrPolicy(given.lexically_normal(), root) || isNamedAsJobOrPolicy(target, root) ||
        holdsJobOrPolicy(target))
        return refusal(" is read as a card, a plan or a policy");
    if (isWithin(pathFromRoot(target, root), evidenceFolder) && isPacketFolder(target.parent_path()))
        return refusal(" is inside a packet, which would then fail");
    std::vector<FileToSave> files;
    files.push_back(std::move(file));
    return saveAtomically(files);
}

} // namespace jobgate
