#include "fuzz/targets/targets.h"

#include <QByteArray>

#include <algorithm>
#include <stdexcept>

namespace {

const jobgate::test::FuzzTarget& chosenTarget()
{
    using namespace jobgate::test;
    const auto* target = std::ranges::find(fuzzTargets, qgetenv("FUZZ_TARGET").toStdString(), &FuzzTarget::name);
    if (target == fuzzTargets.end())
        throw std::invalid_argument("FUZZ_TARGET names no target");
    return *target;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    static const auto& target = chosenTarget();
    target.run({data, size});
    return 0;
}
