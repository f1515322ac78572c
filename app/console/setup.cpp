#include "console/setup.h"

#include <QBuffer>
#include <QDir>
#include <QFontDatabase>
#include <QGuiApplication>
#include <QImageReader>
#include <QQmlEngine>
#include <QQuickImageProvider>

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

} // namespace

void setUpEngine(QQmlEngine& engine)
{
    for (const QFileInfo& file : QDir(":/fonts").entryInfoList())
        QFontDatabase::addApplicationFont(file.filePath());
    QFont font("Inter");
    font.setPixelSize(13);
    QGuiApplication::setFont(font);
    engine.addImportPath("qrc:/qt/qml");
    engine.addImageProvider("icon", new IconProvider);
}

} // namespace jobgate::console
