#pragma once

#include <QString>
#include <QStringList>

#include <optional>

namespace jobgate::test {

/// The README and the pages under docs/, by their paths from the root of the sources.
QStringList manualPages();

QString readSource(const QString& path);

/// An `sh` block of a page.
struct Example {
    int line = 0;
    QString script;
    /// The `text` block that follows it directly.
    std::optional<QString> output;
};

/// Leaves out the blocks that are marked `<!-- not run: REASON -->`.
QList<Example> examplesIn(const QString& page);

} // namespace jobgate::test
