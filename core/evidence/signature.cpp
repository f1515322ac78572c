#include "evidence/signature.h"

#include "base/process.h"
#include "base/text.h"
#include "evidence/safe_text.h"

namespace jobgate {
namespace {

constexpr const char* signatureNamespace = "jobgate";

Result<ProcessResult> askKeygen(std::vector<std::string> arguments, std::string_view input = {},
                                bool keepsTerminal = true)
{
    arguments.insert(arguments.begin(), {"ssh-keygen", "-Y"});
    return runProcess({.command = std::move(arguments), .input = input, .keepsTerminal = keepsTerminal});
}

/// The last word of `Good "jobgate" signature with ED25519 key SHA256:…`.
std::string fingerprintIn(const ProcessResult& result)
{
    return std::string(trimmed(std::string_view(result.output).substr(result.output.rfind(' ') + 1)));
}

} // namespace

AllowedSigners::AllowedSigners(const std::string& text)
{
    if (!text.empty())
        m_file = m_scratch.write("allowed_signers", text);
}

Result<std::optional<Signer>> AllowedSigners::check(std::string_view bytes, std::string_view signature) const
{
    const Scratch scratch;
    const auto file = scratch.write("signature", signature);
    if (!file || (m_file && !*m_file))
        return file ? m_file->error() : file.error();
    if (m_file) {
        const auto found = askKeygen({"find-principals", "-f", **m_file, "-s", *file});
        if (!found)
            return found.error();
        const std::vector<std::string_view> principals = split(found->output, "\n");
        for (const std::string_view principal : principals) {
            // Only this step heeds the namespaces and dates that the signer's line allows.
            const auto verified = askKeygen(
                {"verify", "-f", **m_file, "-I", std::string(principal), "-n", signatureNamespace, "-s", *file}, bytes);
            if (verified && verified->succeeded())
                return std::optional(Signer{fingerprintIn(*verified), {principals.begin(), principals.end()}});
        }
    }
    const auto checked = askKeygen({"check-novalidate", "-n", signatureNamespace, "-s", *file}, bytes);
    if (!checked)
        return checked.error();
    return checked->succeeded() ? std::optional(Signer{fingerprintIn(*checked)}) : std::nullopt;
}

Result<std::string> signatureFor(std::string_view bytes, const std::filesystem::path& key, PassphrasePrompt prompt)
{
    const bool hasTerminal = prompt == PassphrasePrompt::TerminalOrDesktop;
    // Given a file to sign, `ssh-keygen` would exit with 0 and write nothing if a signature was there already.
    auto result = askKeygen({"sign", "-q", "-f", key, "-n", signatureNamespace}, bytes, hasTerminal);
    if (!result)
        return result.error();
    if (result->succeeded())
        return std::move(result->output);
    if (!hasTerminal && contains(result->errors, "incorrect passphrase")) {
        return Error{"this key has a passphrase, which Jobgate never sees. Unlock it for this login with `ssh-add`, "
                     "or install `ssh-askpass` to be asked each time; then try again"};
    }
    const std::vector<std::string_view> lines = split(result->errors, "\r\n");
    return Error{concat("cannot sign with ", printable(key.string()), ": ",
                        lines.empty() ? "`ssh-keygen` failed" : printable(lines.back()))};
}

} // namespace jobgate
