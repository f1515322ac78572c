#include "cli/masking_stream.h"

#include "scan/mask.h"
#include "scan/secret_in_name.h"

#include <algorithm>

namespace jobgate::cli {

std::vector<std::string> secretsAmong(const std::vector<std::string>& arguments)
{
    std::vector<std::string> secrets;
    for (const std::string& argument : arguments) {
        for (const Span span : secretsInName(argument))
            secrets.emplace_back(span.in(argument));
    }
    return secrets;
}

MaskingStream::MaskingStream(std::ostream& target, const std::vector<std::string>& secrets)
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
    constexpr std::size_t telling = 12;
    const std::string_view text = view();
    std::vector<Span> spans;
    for (const std::string_view secret : m_secrets) {
        const std::string_view start = secret.substr(0, telling);
        for (std::size_t at = text.find(start); at != std::string_view::npos; at = text.find(start, at + 1))
            spans.push_back(Span::of(at, std::ranges::mismatch(text.substr(at), secret).in1 - text.begin()));
    }
    m_target << masked(text, spans) << std::flush;
    str("");
    return m_target ? 0 : -1;
}

} // namespace jobgate::cli
