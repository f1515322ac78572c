#include "evidence/residue_check.h"

namespace jobgate {

const Scanner& scannerFor(Part part, const Policy& policy)
{
    return part == Part::Policy ? Scanner::builtIn() : policy.scanner();
}

std::string residueAmong(const std::vector<Detection>& detections, const Policy& policy, std::string_view cardPath)
{
    const auto found = std::ranges::find_if(detections, [&](const Detection& detection) {
        return !policy.waiver(detection.rule, cardPath, detection.fingerprint);
    });
    return found == detections.end() ? "" : concat(found->label, " on line ", found->position.line);
}

} // namespace jobgate
