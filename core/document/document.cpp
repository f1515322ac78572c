#include "document/document.h"

#include "base/paths.h"
#include "document/readers.h"
#include "git/lfs.h"

#include <QStringDecoder>

namespace jobgate {
namespace {

/// All of the text is kept, since what follows the fault may show that the file is a job, or a restricted one.
Finding notText(std::string path, std::string text, std::size_t fault, std::string message)
{
    fault = std::min(fault, text.size());
    fault -= std::ranges::count(std::string_view(text).substr(0, fault), '\0');
    std::erase(text, '\0');
    return {"not-text",
            {std::make_shared<Source>(std::move(path), std::move(text)), Span::of(fault, fault)},
            std::move(message)};
}

/// What a tool has left in place of a document, which a parser would misname or, inside brackets, even accept.
std::optional<Finding> notADocument(const SourcePtr& source)
{
    const std::string_view text = source->text();
    const auto found = [&](std::size_t at, const char* message, const char* advice) {
        return Finding{"syntax-error", {source, Span::of(at, at)}, message, {}, advice};
    };
    if (text.starts_with("{\\rtf"))
        return found(0, "The file was saved as rich text", "Save it as plain text.");
    if (isLfsPointer(text))
        return found(0, "The file is only a Git LFS pointer", "Run `git lfs pull`.");
    constexpr std::string_view marker = "<<<<<<< ";
    for (std::size_t at = text.find(marker); at != std::string_view::npos; at = text.find(marker, at + 1)) {
        if (at == 0 || text[at - 1] == '\n')
            return found(at, "The file has an unresolved merge conflict", "Keep one side, and remove the markers.");
    }
    return std::nullopt;
}

} // namespace

bool isJson(const Source& source)
{
    return extensionOf(source.path()) == "json" && startsAsJson(source.text());
}

Document::Document(SourcePtr source)
    : m_source(std::move(source)), m_arena(std::make_unique<std::pmr::monotonic_buffer_resource>(768))
{
}

Result<Document, Finding> Document::parse(SourcePtr source, Aliases aliases)
{
    if (auto finding = notADocument(source))
        return std::move(*finding);
    Document document(std::move(source));
    TreeBuilder builder(document.m_source, *document.m_arena, aliases);
    if (isJson(*document.m_source))
        readJson(document.m_source->text(), builder);
    else
        readYaml(document.m_source->text(), builder);
    auto root = builder.finish();
    if (!root)
        return std::move(root.error());
    document.m_root = *root;
    return document;
}

Result<SourcePtr, Finding> decodeSource(std::string path, std::string bytes)
{
    const auto marked = QStringConverter::encodingForData(bytes);
    if (marked || !isUtf8(bytes)) {
        QStringDecoder decoder(marked.value_or(QStringConverter::Utf8), QStringConverter::Flag::Stateless);
        const QString text = decoder.decode(bytes);
        if (decoder.hasError() || !text.isValidUtf16()) {
            return notText(std::move(path), text.toStdString(),
                           text.left(text.indexOf(QChar::ReplacementCharacter)).toUtf8().size(),
                           "The file is not UTF-8 here: it is binary, or saved in an older encoding");
        }
        bytes = text.toStdString();
    }
    if (const std::size_t nul = bytes.find('\0'); nul != std::string::npos) {
        return notText(std::move(path), std::move(bytes), nul,
                       "The file holds a NUL byte: it is binary, or UTF-16 without a byte order mark");
    }
    return SourcePtr(std::make_shared<Source>(std::move(path), std::move(bytes)));
}

Result<SourcePtr, Finding> decodeSource(std::string path, Result<std::string, FileError> bytes)
{
    if (bytes)
        return decodeSource(std::move(path), std::move(*bytes));
    const RuleId rule = bytes.error().kind == FileError::Kind::TooLarge ? RuleId("limit-exceeded") : "unreadable-file";
    return Finding{rule, Place::ofFile(std::move(path)), "The file cannot be read: " + bytes.error().cause};
}

Result<Document, Finding> parseMapping(SourcePtr source, std::string_view noun)
{
    auto document = Document::parse(std::move(source));
    if (!document || document->root().isMap())
        return document;
    const Node& root = document->root();
    return Finding{"not-a-mapping",
                   {document->source(), {root.span().begin, root.span().begin}},
                   root.isNull() ? concat("The ", noun, " is empty")
                                 : concat("A ", noun, " is a mapping of keys to values, but this file holds ",
                                          root.description())};
}

} // namespace jobgate
