#include "evidence/residue_check.h"

namespace jobgate {

const Scanner& scannerFor(Part part, const Policy& policy)
{
    return part == Part::Policy ? Scanner::builtIn() : policy.scanner();
}

std::string residueAmong(const std::vector<Detection>& detections, const Policy& policy, std::string_view cardPath)
{
    const std::vector<Detection> found = policy.unwaived(detections, cardPath);
    return found.empty() ? "" : concat(found.front().label, " on line ", found.front().position.line);
}

} // namespace jobgate
