#pragma once

#include "evidence/scratch.h"

#include <string>
#include <vector>

// Detached SSH signatures, made and checked by `ssh-keygen`.
namespace jobgate {

inline constexpr std::size_t maxSignatureBytes = std::size_t{1} << 20;

/// Whoever made a signature that fits its bytes.
struct Signer {
    /// As in `SHA256:…`.
    std::string fingerprint;
    /// What the allowed signers call the key; none if they do not allow it.
    std::vector<std::string> principals = {};

    bool isAllowed() const { return !principals.empty(); }
    /// The first principal, else the fingerprint.
    const std::string& name() const { return isAllowed() ? principals.front() : fingerprint; }
};

/// The text of an allowed-signers file. Safe to use from many threads.
class AllowedSigners {
public:
    explicit AllowedSigners(const std::string& text);

    /// Nothing if the signature does not fit the bytes. Fails if that could not be found out.
    Result<std::optional<Signer>> check(std::string_view bytes, std::string_view signature) const;

private:
    Scratch m_scratch;
    /// Nothing if there are no signers.
    std::optional<Result<std::filesystem::path>> m_file;
};

/// Where `ssh-keygen` may ask for a key's passphrase. A window must not wait on a terminal that nobody looks at.
enum class PassphrasePrompt { TerminalOrDesktop, DesktopOnly };

/// `key` is a private key, or a public one whose private half ssh-agent holds.
Result<std::string> signatureFor(std::string_view bytes, const std::filesystem::path& key,
                                 PassphrasePrompt prompt = PassphrasePrompt::TerminalOrDesktop);

} // namespace jobgate
