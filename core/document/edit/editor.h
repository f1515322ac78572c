#pragma once

#include "document/document.h"
#include "document/edit/value.h"

#include <functional>
#include <variant>

namespace jobgate {

class Splicer;
struct Slot;

/// A key exactly as the document spells it, or an index. A lone value is item 0 of itself.
using PathStep = std::variant<std::string, std::size_t>;
using ValuePath = std::vector<PathStep>;

ValuePath operator/(ValuePath path, PathStep step);

/// Changes a YAML or JSON mapping, and no byte but those concerned. Each change is read back and compared with its
/// intent. After a refusal, which gives its reason, the editor may hold a part of the change and is not to be used.
class DocumentEditor {
public:
    /// Takes a mapping, or a file with no value yet.
    static Result<DocumentEditor, Finding> open(SourcePtr source);

    const SourcePtr& source() const { return m_document.source(); }
    /// Null if there is no such value. Nodes last until the next change.
    const Node* find(const ValuePath& path) const;
    /// The path to a key of a mapping, in the spelling that the document has for it, if any.
    ValuePath pathTo(const ValuePath& mapping, std::string_view key) const;

    /// Adds any keys that are missing. Of a list or a mapping, only the entries that differ are rewritten.
    Result<Done> set(const ValuePath& path, const Value& value);
    /// Adds items before item `index` of a list, or at its end. The list may be absent, null or a lone value.
    Result<Done> insert(const ValuePath& list, std::vector<Value> items, std::size_t index = SIZE_MAX);
    /// Removes a key or an item. A list without brackets that loses its last item is left null.
    Result<Done> remove(const ValuePath& path);
    /// Takes away the second of two items, and the brackets, if `insert` made that list of a lone value.
    bool restoreLoneValue(const ValuePath& list);

    /// Whether a key of the root stands as `insert` adds one: last, close up, with dashes and without comments.
    bool standsAsAdded(std::string_view key) const;

private:
    using Rewrite = std::function<std::string(const Splicer&)>;

    DocumentEditor(Document document, Document written);

    Result<Slot> slotOf(const ValuePath& path) const;
    Result<Done> replace(const ValuePath& path, const Value& value);
    Result<Done> addKey(const ValuePath& path, const Value& value);
    Result<Done> setItems(const ValuePath& path, const Value& list);
    Result<Done> setMembers(const ValuePath& path, const Value& map);
    Result<Done> commit(const Slot& slot, const ValuePath& path, const Value& intent, const Rewrite& rewrite);

    Document m_document;
    Document m_written;
};

/// One file after an edit.
struct EditedFile {
    SourcePtr source;
    /// Stands for what the edit replaced. If that differs when the edit is replayed, someone else has changed it too.
    std::string replaced = {};
    /// Sentences on any effect that the person may not expect.
    std::vector<std::string> notes = {};
};

/// `text` as a file's bytes, in the encoding and with the byte order mark of `original`.
std::string encodedLike(std::string_view original, const std::string& text);

} // namespace jobgate
