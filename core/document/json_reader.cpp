#include "document/readers.h"

#include <nlohmann/json.hpp>

namespace jobgate {
namespace {

using Json = nlohmann::json;

/// The library gives no positions, so this follows it through the text, one accepted token behind.
class JsonTokens {
public:
    explicit JsonTokens(std::string_view text) : m_text(text) {}

    /// Where the next thing that is neither white space nor a comment starts.
    std::size_t nextMark(std::size_t from) const
    {
        while (from < m_text.size()) {
            const std::string_view rest = m_text.substr(from);
            if (isSpace(rest[0]))
                ++from;
            else if (rest.starts_with("//"))
                from = m_text.find_first_of("\r\n", from);
            else if (const std::size_t end = rest.starts_with("/*") ? rest.find("*/", 2) : std::string_view::npos;
                     end != std::string_view::npos)
                from += end + 2;
            else
                break;
        }
        return std::min(from, m_text.size());
    }

    std::size_t separator() const { return nextMark(m_end); }

    std::size_t nextStart() const
    {
        const std::size_t mark = separator();
        return at(mark) == ',' || at(mark) == ':' ? nextMark(mark + 1) : mark;
    }

    Span take()
    {
        const std::size_t begin = nextStart();
        m_end = begin + 1;
        if (at(begin) == '"') {
            while (at(m_end) != '"')
                m_end += at(m_end) == '\\' ? 2 : 1;
            ++m_end;
        } else if (isAlphanumeric(at(begin)) || at(begin) == '-') {
            while (isAlphanumeric(at(m_end)) || at(m_end) == '.' || at(m_end) == '-' || at(m_end) == '+')
                ++m_end;
        }
        return Span::of(begin, std::min(m_end, m_text.size()));
    }

    char at(std::size_t offset) const { return offset < m_text.size() ? m_text[offset] : '\0'; }

private:
    std::string_view m_text;
    std::size_t m_end = 0;
};

class JsonEvents final : public nlohmann::json_sax<Json> {
public:
    JsonEvents(std::string_view text, TreeBuilder& builder) : m_text(text), m_tokens(text), m_builder(builder) {}

    bool null() override { return m_builder.addNull(m_tokens.take()); }
    bool boolean(bool /*value*/) override { return literal(); }
    bool number_integer(number_integer_t /*value*/) override { return literal(); }
    bool number_unsigned(number_unsigned_t /*value*/) override { return literal(); }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return literal(); }
    bool binary(binary_t& /*value*/) override { return literal(); }
    bool string(string_t& text) override { return m_builder.addScalar(m_tokens.take(), text); }
    bool key(string_t& text) override { return string(text); }
    bool start_object(std::size_t /*size*/) override { return m_builder.open(Node::Kind::Map, m_tokens.take()); }
    bool end_object() override { return m_builder.close(m_tokens.take()); }
    bool start_array(std::size_t /*size*/) override { return m_builder.open(Node::Kind::List, m_tokens.take()); }
    bool end_array() override { return m_builder.close(m_tokens.take()); }

    // The library's own message echoes the input, so it is only asked what kind of fault this is.
    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) override
    {
        const std::string_view message = error.what();
        const std::string_view kind = message.substr(0, message.find("; last read"));
        const std::size_t start = m_tokens.nextStart();
        const char first = m_tokens.at(start);
        if (m_tokens.at(m_tokens.separator()) == ',' && (first == '}' || first == ']'))
            return fail(m_tokens.separator(), "JSON allows no comma after the last item", "Remove the comma.");
        if (start == m_text.size())
            return fail(trimmedEnd(), "The file ends before the JSON is complete", "Close each `{` and `[`.");
        if (contains(kind, "backslash") || contains(kind, "'\\u'"))
            return fail(position - 1, "JSON has no such escape", "Write a backslash as `\\\\`, or use `/` in paths.");
        if (contains(kind, "invalid string"))
            return fail(start, "This string is not closed on its line, or holds a control character");
        if (first == '\'' || !isAscii(first))
            return fail(start, "JSON takes only straight double quotes and plain spaces here");
        if (contains(kind, "invalid") || contains(kind, "overflow"))
            return fail(start, "This is not a JSON value", "Put double quotes around text.");
        if (contains(kind, "expected end of input"))
            return m_builder.fail("second-document", Span::of(start, start), "More text follows the JSON value");
        if (contains(kind, "expected ':'"))
            return fail(start, "A colon is missing after the key");
        return fail(start, start == m_tokens.separator() ? "A comma or a bracket is missing or out of place before this"
                                                         : "A key or a value is missing before this");
    }

private:
    bool literal()
    {
        const Span span = m_tokens.take();
        return m_builder.addScalar(span, span.in(m_text));
    }

    std::size_t trimmedEnd() const { return m_text.find_last_not_of(" \t\r\n"); }

    bool fail(std::size_t offset, std::string message, std::string advice = {})
    {
        offset = characterStart(m_text, std::min(offset, m_text.size() - 1));
        return m_builder.fail("syntax-error", Span::of(offset, offset), std::move(message), std::move(advice));
    }

    std::string_view m_text;
    JsonTokens m_tokens;
    TreeBuilder& m_builder;
};

} // namespace

bool startsAsJson(std::string_view text)
{
    const JsonTokens tokens(text);
    const char first = tokens.at(tokens.separator());
    return first == '{' || first == '[' || first == '\0';
}

std::size_t nextJsonMark(std::string_view text, std::size_t from)
{
    return JsonTokens(text).nextMark(from);
}

void readJson(const std::string& text, TreeBuilder& builder)
{
    if (JsonTokens(text).separator() == text.size())
        return;
    JsonEvents events(text, builder);
    Json::sax_parse(text, &events, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
}

} // namespace jobgate
