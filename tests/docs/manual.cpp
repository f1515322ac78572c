#include "docs/manual.h"

#include "document/document.h"
#include "system/files.h"

#include <QDir>
#include <QRegularExpression>

namespace jobgate::test {

QStringList manualPages()
{
    QStringList pages{"README.md"};
    for (const QString& name : QDir(JOBGATE_SOURCE_DIR "/docs").entryList({"*.md"}))
        pages << "docs/" + name;
    return pages;
}

QString readSource(const QString& path)
{
    return QString::fromStdString(*readFile(JOBGATE_SOURCE_DIR "/" + path.toStdString(), maxDocumentBytes));
}

QList<Example> examplesIn(const QString& page)
{
    static const QRegularExpression block(
        "^(?<exempt><!-- not run: [^\n]+ -->\n)? *```sh\n(?<script>.*?)^ *```$(\n\n```text\n(?<output>.*?)^```$)?",
        QRegularExpression::MultilineOption | QRegularExpression::DotMatchesEverythingOption);
    QList<Example> examples;
    for (const QRegularExpressionMatch& match : block.globalMatch(page)) {
        if (match.hasCaptured("exempt"))
            continue;
        examples.push_back({.line = static_cast<int>(page.first(match.capturedStart()).count('\n')) + 1,
                            .script = match.captured("script")});
        if (match.hasCaptured("output"))
            examples.back().output = match.captured("output");
    }
    return examples;
}

} // namespace jobgate::test
