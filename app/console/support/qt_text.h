#pragma once

#include "base/text.h"

#include <QString>

#include <filesystem>

namespace jobgate::console {

/// For our own words, and for those that the core calls safe to print.
inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text);
}

/// For text that comes from a file or its name.
inline QString shown(std::string_view text)
{
    return toQt(printable(text));
}

/// The core's errors are written to follow a program's name; on a screen they stand alone.
inline QString asSentence(std::string_view error)
{
    const QString text = toQt(error);
    const bool startsWithFileName = containsAnyOf(error.substr(0, error.find(' ')), "./");
    return (startsWithFileName ? text : text.left(1).toUpper() + text.mid(1)) + (text.endsWith('?') ? "" : ".");
}

inline std::filesystem::path toPath(const QString& path)
{
    return path.toStdString();
}

} // namespace jobgate::console
