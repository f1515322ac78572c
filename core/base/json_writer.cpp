#include "base/json_writer.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace jobgate {

JsonWriter& JsonWriter::key(std::string_view name)
{
    value(name);
    m_out += ": ";
    m_afterKey = true;
    return *this;
}

void JsonWriter::value(std::string_view text)
{
    separate();
    // Counting, rather than stopping at the first, lets the compiler test many bytes at a time.
    const auto needsCare = [](signed char c) { return c < ' ' || c == '"' || c == '\\'; };
    if (std::ranges::count_if(text, needsCare) > 0) {
        m_out += nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
        return;
    }
    const std::size_t start = m_out.size();
    m_out.append(text.size() + 2, '"');
    text.copy(m_out.data() + start + 1, text.size());
}

void JsonWriter::raw(std::string_view json)
{
    separate();
    m_out += json;
}

void JsonWriter::separate()
{
    if (std::exchange(m_afterKey, false) || m_level == 0)
        return;
    const bool first = std::exchange(m_first, false);
    if (m_level <= m_indentedLevels)
        m_out.append(first ? "\n" : ",\n").append(2 * static_cast<std::size_t>(m_level), ' ');
    else if (!first)
        m_out += ", ";
}

void JsonWriter::open(char bracket)
{
    separate();
    m_out += bracket;
    ++m_level;
    m_first = true;
}

void JsonWriter::close(char bracket)
{
    if (m_level-- <= m_indentedLevels && !m_first)
        m_out.append("\n").append(2 * static_cast<std::size_t>(m_level), ' ');
    m_out += bracket;
    m_first = false;
}

} // namespace jobgate
