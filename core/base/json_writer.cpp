#include "base/json_writer.h"

#include "base/replacing.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace jobgate {

JsonWriter& JsonWriter::key(JsonName name)
{
    string(name.text, name.plain);
    m_out += ':';
    m_out += ' ';
    m_afterKey = true;
    return *this;
}

void JsonWriter::string(std::string_view text, bool plain)
{
    separate();
    if (!plain) {
        const std::string json =
            nlohmann::json(text).dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
        // CI runners obey `##[command]` anywhere in a log.
        m_out += withReplacements(json, {{"##", "#\\u0023"}});
        return;
    }
    m_out += '"';
    m_out += text;
    m_out += '"';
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
