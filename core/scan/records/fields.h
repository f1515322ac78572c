#pragma once

#include "scan/records/outline.h"
#include "scan/records/rows.h"

#include <map>
#include <tuple>

namespace jobgate {

/// Where a value stands in its record.
struct RecordField {
    enum class Form {
        /// In a plain list, or among other words.
        Loose,
        Comment,
        /// `From: value`, as in mail, patches and control files.
        Header,
        Keyed,
        /// In a flat list of JSON, YAML or code.
        Item,
        /// In a row between brackets, as in SQL.
        Tuple,
        Cell,
    };
    /// Equal for the values of one column.
    using Column = std::tuple<Form, std::string_view, std::size_t, std::size_t>;

    Form form = Form::Loose;
    /// Its own key or heading, or that of its flat list.
    std::string_view name = {};
    /// Tells tables apart.
    std::size_t table = 0;
    std::size_t index = 0;
    /// It is one of several fields, in a row that a program could have written.
    bool isInRecord = false;
    /// Its own name, the names around it or its list's title say that it is an author's. Other fields have no say.
    bool isAuthors = false;

    Column column() const { return {form, name, table, index}; }
};

/// Finds the fields of values, which must come in the order of the text.
class FieldReader {
public:
    explicit FieldReader(const Rows& rows) : m_rows(rows), m_text(rows.text()), m_outline(rows.text()) {}

    /// Takes all that is in the cell or the string, without its quotes.
    RecordField fieldOf(Span value);

private:
    struct Table {
        std::size_t begin = 0;
        char delimiter = 0;
        std::vector<Span> headings = {};
        bool isAuthors = false;
        /// The last row that a value was in.
        Span row = {};
        std::vector<Span> cells = {};
    };

    RecordField keyedField(std::string_view key, Span value);
    std::optional<RecordField> bracketedField(Span value);
    std::optional<RecordField> cellField(Span value);
    RecordField listedField(RecordField field, Span value);

    void enterRow(Span row, Span value);
    /// Looks upwards for the first row and the headings. False if that leads to the table of the last value.
    bool findStart(Table& table, std::size_t index) const;
    /// For tables without headings, and with them.
    bool isAuthorsList(const Table& table);
    bool isAuthorsTable(const Table& table, std::size_t index) const;
    /// The title of the list that `field` is in, which is read once, above `begin`.
    AuthorsTitle titleOf(const RecordField& field, std::size_t begin);

    const Rows& m_rows;
    std::string_view m_text;
    Outline m_outline;
    Table m_table;
    std::map<std::pair<RecordField::Form, std::size_t>, AuthorsTitle> m_titles;
    /// Lists that people write are uneven, so the title of one holds for the odd lines and rows that follow.
    AuthorsTitle m_listTitle = AuthorsTitle::None;
    std::size_t m_previous = 0;
};

} // namespace jobgate
