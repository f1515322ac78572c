#include "console/shell/setup.h"

#include "console/support/worker.h"

#include <QBuffer>
#include <QDir>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QImageReader>
#include <QQmlEngine>
#include <QQuickImageProvider>
#include <QResource>

namespace jobgate::console {
namespace {

/// Serves `image://icon/NAME/RRGGBB`. Qt Quick has no public way to colour an SVG outside a button.
class IconProvider : public QQuickImageProvider {
public:
    IconProvider() : QQuickImageProvider(Image) {}

    QImage requestImage(const QString& id, QSize* size, const QSize& requestedSize) override
    {
        QFile file(":/icons/" + id.section('/', 0, 0) + ".svg");
        if (!file.open(QIODevice::ReadOnly))
            return {};
        QByteArray svg = file.readAll().replace("currentColor", '#' + id.section('/', 1).toLatin1());
        QBuffer buffer(&svg);
        QImageReader reader(&buffer, "svg");
        reader.setScaledSize(requestedSize);
        QImage image = reader.read();
        *size = image.size();
        return image;
    }
};

/// A font that draws each character as itself, never `/**` or `->` as one sign. Qt 6.4 can turn ligatures off only with
/// all shaping, which Arabic and Indic text need, so the table that holds them gets a name that nothing looks for.
QByteArray withoutLigatures(QByteArray font)
{
    const qsizetype table = font.indexOf("GSUB");
    return table < 0 ? font : font.replace(table, 4, "GSUX");
}

} // namespace

void setUpEngine(QQmlEngine& engine)
{
    QThreadPool::globalInstance()->setExpiryTimeout(idleThreadMilliseconds);
    // The last font registered under a name wins, so any copies that the system has must be listed first.
    QFontDatabase::families();
    for (const QFileInfo& file : QDir(":/fonts").entryInfoList()) {
        QFontDatabase::addApplicationFontFromData(withoutLigatures(QResource(file.filePath()).uncompressedData()));
    }
    QFont font("Inter");
    font.setPixelSize(13);
    QGuiApplication::setFont(font);
    engine.addImportPath("qrc:/qt/qml");
    engine.addImageProvider("icon", new IconProvider);
}

} // namespace jobgate::console
