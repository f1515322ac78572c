#include "cli/support/masking_stream.h"

#include "scan/masking/mask.h"

#include <algorithm>

namespace jobgate::cli {

MaskingStream::MaskingStream(std::ostream& target, const KnownSecrets& secrets)
    : std::ostream(this), m_target(target), m_secrets(secrets)
{
    flags(target.flags());
}

MaskingStream::~MaskingStream()
{
    MaskingStream::sync();
}

int MaskingStream::sync()
{
    m_target << masked(view(), m_secrets.repeatsIn(view())) << std::flush;
    str("");
    return m_target ? 0 : -1;
}

} // namespace jobgate::cli
