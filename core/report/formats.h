#pragma once

#include "report/style.h"
#include "workspace/check.h"

#include <iosfwd>
#include <span>

namespace jobgate {

struct ReportFormat {
    std::string_view name;
    void (*write)(std::ostream& out, const Report& report, Style style);
};

/// Every format of a check's report; the first is the default.
std::span<const ReportFormat> reportFormats();

} // namespace jobgate
