#pragma once

#include "base/text.h"

#include <concepts>
#include <string>
#include <string_view>

namespace jobgate {

/// Whether text can stand between JSON's quotes as it is.
constexpr bool needsNoJsonEscape(std::string_view text)
{
    return countBytes(text, [](char c) { return static_cast<signed char>(c) < ' ' || isAmong(c, "\"\\#"); }) == 0;
}

/// A member's name. Most are literals, which are looked over while compiling.
struct JsonName {
    template <std::size_t Size>
    consteval JsonName(const char (&literal)[Size]) // NOLINT(*-avoid-c-arrays, google-explicit-constructor)
        : text(literal), plain(needsNoJsonEscape(text))
    {
    }
    template <std::convertible_to<std::string_view> Text>
        requires(!std::is_array_v<Text>)
    JsonName(const Text& name) : text(name), plain(needsNoJsonEscape(text))
    {
    }

    std::string_view text;
    bool plain;
};

/// Appends JSON to a string as it goes. Building a library's tree first would cost more than judging the cards does.
class JsonWriter {
public:
    /// The outermost `indentedLevels` put each member on a line of its own.
    explicit JsonWriter(std::string& out, int indentedLevels = 0) : m_out(out), m_indentedLevels(indentedLevels) {}

    JsonWriter& key(JsonName name);
    /// Bytes that are not UTF-8 become U+FFFD.
    void value(std::string_view text) { string(text, needsNoJsonEscape(text)); }
    void value(const char* text) { value(std::string_view(text)); }
    void value(bool flag) { raw(flag ? "true" : "false"); }
    void value(std::integral auto number) { raw(std::to_string(number)); }
    void null() { raw("null"); }
    /// A value that is JSON already.
    void raw(std::string_view json);

    template <typename Value>
    void member(JsonName name, const Value& content)
    {
        key(name).value(content);
    }

    /// Leaves the member out if its text is empty.
    void memberIfAny(JsonName name, std::string_view text)
    {
        if (!text.empty())
            member(name, text);
    }

    template <typename Write>
    void object(const Write& writeMembers)
    {
        open('{');
        writeMembers();
        close('}');
    }

    template <typename Range, typename Write>
    void array(const Range& items, const Write& writeItem)
    {
        open('[');
        for (const auto& item : items)
            writeItem(item);
        close(']');
    }

private:
    void separate();
    void string(std::string_view text, bool plain);
    void open(char bracket);
    void close(char bracket);

    std::string& m_out;
    int m_indentedLevels;
    int m_level = 0;
    bool m_first = true;
    bool m_afterKey = false;
};

} // namespace jobgate
