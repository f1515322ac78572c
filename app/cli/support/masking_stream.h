#pragma once

#include "scan/masking/known_secrets.h"

#include <ostream>
#include <sstream>

namespace jobgate::cli {

/// Passes text on at each flush, with the secrets among a command's arguments masked: any message might repeat one.
class MaskingStream : private std::stringbuf, public std::ostream {
public:
    MaskingStream(std::ostream& target, const KnownSecrets& secrets);
    ~MaskingStream() override;
    MaskingStream(const MaskingStream&) = delete;
    MaskingStream& operator=(const MaskingStream&) = delete;

private:
    int sync() final;

    std::ostream& m_target;
    const KnownSecrets& m_secrets;
};

} // namespace jobgate::cli
