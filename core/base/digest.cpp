#include "base/digest.h"

#include <QCryptographicHash>

namespace jobgate {

std::string sha256Of(std::string_view bytes)
{
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex().toStdString();
}

} // namespace jobgate
