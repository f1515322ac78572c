#include "base/date.h"

#include <QDate>

namespace jobgate {
namespace {

QDate epoch()
{
    return {1970, 1, 1};
}

} // namespace

Date today()
{
    return std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
}

std::optional<Date> parseDate(std::string_view text)
{
    const QDate date = QDate::fromString(QString::fromUtf8(text), Qt::ISODate);
    return date.isValid() ? std::optional(Date(std::chrono::days(epoch().daysTo(date)))) : std::nullopt;
}

std::string isoDate(Date date)
{
    return epoch().addDays(date.time_since_epoch().count()).toString(Qt::ISODate).toStdString();
}

} // namespace jobgate
