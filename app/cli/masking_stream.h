#pragma once

#include <ostream>
#include <sstream>
#include <vector>

namespace jobgate::cli {

/// The tokens among a command's arguments, which any message might otherwise repeat.
std::vector<std::string> secretsAmong(const std::vector<std::string>& arguments);

/// Passes text on at each flush, with those secrets masked, even where a message has cut one short.
class MaskingStream : private std::stringbuf, public std::ostream {
public:
    MaskingStream(std::ostream& target, const std::vector<std::string>& secrets);
    ~MaskingStream() override;
    MaskingStream(const MaskingStream&) = delete;
    MaskingStream& operator=(const MaskingStream&) = delete;

private:
    int sync() final;

    std::ostream& m_target;
    const std::vector<std::string>& m_secrets;
};

} // namespace jobgate::cli
