#include "report/blocks.h"

#include "system/parallel.h"

#include <array>
#include <ostream>

namespace jobgate {

void writeInBlocks(std::ostream& out, std::size_t count, const std::function<void(std::string&, std::size_t)>& format)
{
    constexpr std::size_t itemsInBlock = 64;
    std::array<std::string, 32> blocks;
    for (std::size_t first = 0; first < count && out; first += itemsInBlock * blocks.size()) {
        const std::size_t used = std::min(blocks.size(), (count - first + itemsInBlock - 1) / itemsInBlock);
        parallelFor(used, 1, [&](std::size_t block) {
            std::string text = std::move(blocks.at(block));
            text.clear();
            const std::size_t begin = first + (block * itemsInBlock);
            for (std::size_t i = begin; i < std::min(count, begin + itemsInBlock); ++i)
                format(text, i);
            blocks.at(block) = std::move(text);
        });
        for (std::size_t block = 0; block < used; ++block)
            out << blocks.at(block);
    }
}

} // namespace jobgate
