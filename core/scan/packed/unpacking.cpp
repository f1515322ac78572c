#include "scan/packed/unpacking.h"

#include "base/byte_order_mark.h"
#include "base/paths.h"
#include "base/text.h"
#include "scan/packed/binary.h"
#include "scan/packed/formats.h"
#include "scan/packed/readers.h"

namespace jobgate {
namespace {

/// Enough for a header's times and sizes, and too few for anything compressed.
constexpr std::size_t mostUnreadableInHeader = 32;

/// macOS packs a small file of attributes beside each of its own.
bool isAppleDouble(std::string_view bytes)
{
    constexpr std::size_t largest = 4096;
    return bytes.size() <= largest && bigEndianAt(bytes, 0, 8) == 0x0005'1607'0002'0000;
}

} // namespace

void Unpacking::noteUnread(const std::string& member, std::string_view cause)
{
    if (!unread)
        unread = {member, std::string(cause)};
    else if (member != unread->member && !member.empty())
        moreUnread.insert(member);
}

void Unpacking::finish()
{
    if (budget.isPassed() && !unread)
        noteUnread({}, tooLargeCause);
    for (const auto& [member, text] : strings) {
        if (!text.empty())
            texts.push_back({member, text, true});
    }
}

std::string PackedFile::pathOf(std::string_view name) const
{
    return concat(m_path, m_path.empty() ? "" : memberSeparator, name);
}

std::optional<PackedFile> PackedFile::member(std::string_view name) const
{
    if (m_depth == packingDepthLimit) {
        refuseAsPastLimit(concat("is packed more than ", packingDepthLimit, " layers deep"));
    } else if (m_all->members.size() == memberCountLimit) {
        refuseAsPastLimit(concat("passes the limit of ", countedInGroups(memberCountLimit, "member")));
    } else if (name.size() > memberNameLimit) {
        refuseAsPastLimit("has a member whose name is too long");
    } else if (spend(m_path.size() + name.size())) {
        name.remove_prefix(name.starts_with("./") ? 2 : 0);
        PackedFile inner(*m_all, name.empty() ? "." : name);
        inner.m_path = m_all->members.emplace_back(pathOf(inner.m_name));
        inner.m_depth = m_depth + 1;
        inner.m_extent = m_extent;
        inner.m_sender = m_sender;
        return inner;
    }
    return std::nullopt;
}

void PackedFile::addDecompressed(std::string_view bytes) const
{
    // People take a compressed tar for one archive, and a string has no name to give.
    if (m_isEncoded || packingOf(bytes) == Packing::Tar) {
        PackedFile same = *this;
        same.m_isEncoded = false;
        same.addContent(bytes);
        return;
    }
    const std::string_view name = fileName(m_name);
    if (const auto inner =
            member(isListed(extensionOf(name), "gz bz2 xz zst") ? name.substr(0, name.rfind('.')) : name))
        inner->addContent(bytes);
}

void PackedFile::addContent(std::string_view bytes) const
{
    switch (const Packing packing = packingOf(bytes)) {
    case Packing::Zip:
        readZip(*this, bytes);
        break;
    case Packing::Tar:
        readTar(*this, bytes);
        break;
    case Packing::Font:
        readFont(*this, bytes);
        break;
    case Packing::Mail:
        readMail(*this, bytes);
        break;
    case Packing::None:
        if (isAppleDouble(bytes))
            addStrings(bytes);
        else
            addText(bytes);
        break;
    default:
        readCompressed(*this, packing, bytes);
    }
}

void PackedFile::addText(std::string_view bytes, bool mayRepeat) const
{
    addPlainText(bytes, mayRepeat);
    addArchivesEncodedIn(bytes);
}

void PackedFile::addPlainText(std::string_view bytes, bool mayRepeat) const
{
    if (!bytes.empty())
        m_all->texts.push_back({m_path, bytes, mayRepeat, m_sender});
}

void PackedFile::addArchivesEncodedIn(std::string_view bytes) const
{
    const std::string decoded = hasByteOrderMark(bytes) ? withoutByteOrderMark(std::string(bytes)) : "";
    const std::string_view text = decoded.empty() ? bytes : decoded;
    EncodedArchives archives([&](std::size_t size) { return budget().spend(size); });
    archives.read(text, Span::of(0, text.size()), {});
    addEncoded(archives);
}

void PackedFile::addEncoded(EncodedArchives& archives) const
{
    if (archives.isCutOff())
        refuseAsPastLimit();
    for (EncodedArchives::Found& found : archives.take()) {
        if (!addEncoded(std::move(found)))
            return;
    }
}

bool PackedFile::addEncoded(EncodedArchives::Found found) const
{
    auto inner = member(concat("base64 on line ", found.line));
    if (!inner)
        return false;
    inner->m_isEncoded = true;
    inner->m_extent = std::max(found.extent, std::min(m_extent, EncodedArchives::Extent::Start));
    inner->addContent(keep(std::move(found.bytes)));
    return true;
}

void PackedFile::addStrings(std::string_view bytes) const
{
    appendStrings(m_all->strings[pathOf(stringsMember)], bytes);
}

void PackedFile::addHeader(std::string_view bytes, std::string_view name) const
{
    if (bytes.empty())
        return;
    appendStrings(m_all->strings[pathOf("(headers)")], bytes, name);
    // A name in an older encoding is in a tar's header up to twice.
    if (countUnreadable(bytes) > mostUnreadableInHeader + (2 * countUnreadable(name)))
        refuse("has data outside its content that is not text");
}

void PackedFile::addRest(std::string_view bytes) const
{
    if (isAllZero(bytes))
        return;
    if (!m_isEncoded)
        refuse("has data after its end");
    const auto rest = member("(after the end)");
    if (rest && packingOf(bytes) != Packing::None)
        rest->addContent(bytes);
    else if (rest)
        rest->addStrings(bytes);
}

void PackedFile::refuse(std::string_view cause) const
{
    using enum EncodedArchives::Extent;
    const bool isExpected = cause == cutShortCause ? m_extent >= Start : cause == damagedCause && m_extent == Sample;
    if (!isExpected)
        m_all->noteUnread(m_path, cause);
}

void PackedFile::refuseAsPastLimit(std::string_view cause) const
{
    budget().passLimit();
    refuse(cause);
}

bool PackedFile::spend(std::size_t bytes) const
{
    const bool fits = budget().spend(bytes);
    if (!fits)
        refuse(tooLargeCause);
    return fits;
}

std::vector<std::string> textsPackedIn(std::string_view bytes)
{
    Unpacking unpacking;
    if (unpacking.budget.admit(bytes.size()))
        PackedFile(unpacking, "file").addContent(bytes);
    unpacking.finish();
    std::vector<std::string> texts;
    for (const UnpackedText& text : unpacking.texts) {
        if (!text.member.empty())
            texts.push_back(withoutByteOrderMark(std::string(text.bytes)));
    }
    return texts;
}

} // namespace jobgate
