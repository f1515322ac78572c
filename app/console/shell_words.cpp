#include "console/shell_words.h"

#include "base/text.h"

#include <QDir>

namespace jobgate::console {
namespace {

QString shellWord(QString word)
{
    const auto isPlain = [](char c) { return isAlphanumeric(c) || containsAnyOf("_./:@%+,-", {&c, 1}); };
    if (!word.isEmpty() && std::ranges::all_of(word.toStdString(), isPlain))
        return word;
    return '\'' + word.replace('\'', R"('\'')") + '\'';
}

} // namespace

QString shellPath(const QString& path)
{
    if (const QString shortened = withTilde(path); shortened != path)
        return "~/" + shellWord(shortened.mid(2));
    return shellWord(path.startsWith('-') ? "./" + path : path);
}

QString withTilde(const QString& path)
{
    const QString home = QDir::homePath() + '/';
    return path.startsWith(home) ? "~/" + path.mid(home.size()) : path;
}

} // namespace jobgate::console
