#include "report/job_blocks.h"

#include "base/parallel.h"

#include <ostream>

namespace jobgate {

void writeJobs(std::ostream& out, const std::vector<Verdict>& jobs,
               const std::function<void(std::string&, const Verdict&)>& format)
{
    constexpr std::size_t jobsInBlock = 64;
    std::array<std::string, 32> blocks;
    for (std::size_t first = 0; first < jobs.size() && out; first += jobsInBlock * blocks.size()) {
        const std::size_t count = std::min(blocks.size(), (jobs.size() - first + jobsInBlock - 1) / jobsInBlock);
        parallelFor(count, 1, [&](std::size_t block) {
            std::string text = std::move(blocks.at(block));
            text.clear();
            const std::size_t begin = first + (block * jobsInBlock);
            for (std::size_t i = begin; i < std::min(jobs.size(), begin + jobsInBlock); ++i)
                format(text, jobs[i]);
            blocks.at(block) = std::move(text);
        });
        for (std::size_t block = 0; block < count; ++block)
            out << blocks.at(block);
    }
}

} // namespace jobgate
