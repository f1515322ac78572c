#include "workspace/own_output.h"

#include "base/text.h"
#include "document/document.h"
#include "document/readers.h"

namespace jobgate {

std::string_view kindOfOwnOutput(const SourcePtr& source)
{
    if (!isJson(*source))
        return {};
    const auto document = Document::parse(source);
    if (!document || document->root().items().empty())
        return {};
    // GitLab's report is a list of findings.
    const Node& top = document->root().items().front();
    const Member* schema = top.find("$schema");
    const std::string_view dialect = schema ? schema->value.text() : "";
    if (contains(dialect, "//json-schema.org/"))
        return "a JSON Schema";
    const bool isReport = contains(dialect, "sarif") || (top.find("version") && top.find("summary")) ||
                          (top.find("check_name") && top.find("fingerprint"));
    return isReport ? "a report" : "";
}

} // namespace jobgate
