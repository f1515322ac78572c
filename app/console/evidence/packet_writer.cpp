#include "console/evidence/packet_writer.h"

#include "console/support/qt_text.h"
#include "console/support/shell_words.h"
#include "evidence/signing/reviewing.h"
#include "evidence/signing/signing_keys.h"
#include "evidence/verify/inspection.h"
#include "git/git.h"
#include "report/output_file.h"
#include "report/packets/packet_page.h"
#include "scan/masking/mask.h"

namespace jobgate::console {

void PacketWriter::askGit()
{
    m_keySearch.start(
        [root = m_packets->request().root](const Progress&) {
            const auto email = runGit(root, {"config", "user.email"});
            return std::pair(toQt(gitSigningKey(root).native()), toQt(email ? trimmed(*email) : ""));
        },
        [this](const std::pair<QString, QString>& found) {
            std::tie(m_usualKey, m_gitUser) = found;
            emit changed();
        });
}

bool PacketWriter::isAuthorsKey(const QString& fingerprint, const QStringList& names) const
{
    Signer key{.fingerprint = fingerprint.toStdString(), .knownAs = {fingerprint.toStdString()}};
    for (const QString& name : names)
        key.knownAs.insert(name.toStdString());
    const VerificationPtr packet = m_packets->verification();
    return packet && isAuthor(key, *packet);
}

void PacketWriter::sign(const QString& key)
{
    writeSigned([key](const EvidenceWorkspace& workspace, const Verification& packet) -> Outcome {
        const auto signer = signPacket(workspace, packet, toPath(key), PassphrasePrompt::DesktopOnly);
        if (!signer)
            return {signer.error().message};
        if (signer->isAllowed())
            return {concat("Signed ", quote(packet.jobId), " as ", quote(signer->name())), true};
        return {concat("this key ", *signer->whyNotAllowed, ", so its signature counts for nothing yet"), false,
                signer->principals.empty() ? AddingTheKey : None};
    });
}

void PacketWriter::review(bool approves, const QString& comment, const QString& key)
{
    const ReviewRequest wanted{toPath(key), approves, comment.trimmed().toStdString(), PassphrasePrompt::DesktopOnly};
    writeSigned([wanted](const EvidenceWorkspace& workspace, const Verification& packet) -> Outcome {
        const auto made = reviewPacket(workspace, packet, wanted);
        if (made)
            return {
                concat(made->approves ? "Approved " : "Rejected ", quote(packet.jobId), " as ", quote(made->reviewer)),
                true};
        if (made.error().cause == NotReviewed::Cause::UnlistedKey)
            return {"this key is not an allowed signer's, so it cannot review yet", false, AddingTheKey};
        return {made.error().message, false, made.error().cause == NotReviewed::Cause::AuthorsKey ? AnotherKey : None};
    });
}

void PacketWriter::writeSigned(const std::function<Outcome(const EvidenceWorkspace&, const Verification&)>& write)
{
    const VerificationPtr packet = m_packets->verification();
    if (!packet || std::exchange(m_isSigning, true))
        return;
    emit changed();
    m_writer.start(
        [packet, write, request = m_packets->request()] {
            const auto evidence = EvidenceWorkspace::open(request);
            Outcome outcome = evidence ? write(**evidence, *packet) : Outcome{evidence.error().message};
            outcome.message = maskedName(std::move(outcome.message), packet->scanner);
            return outcome;
        },
        [this, path = m_packets->fullPathOf(*packet)](const Outcome& outcome) {
            m_isSigning = false;
            emit changed();
            m_packets->store()->refresh();
            if (outcome.isWritten)
                emit written(path, toQt(outcome.message));
            else
                emit refused(path, asSentence(outcome.message), outcome.remedy);
        });
}

void PacketWriter::exportTo(const QString& page)
{
    if (!m_toExport)
        return;
    m_writer.start(
        [packet = m_toExport, page, root = m_packets->request().root] {
            const Result<Done> written =
                saveOutput({toPath(page), quote(withTilde(page).toStdString()), packetPage(*packet)}, {root});
            return written ? toQt("Page written to " + quote(withTilde(page).toStdString()))
                           : asSentence(written.error().message);
        },
        [this](const QString& message) { emit exported(message); });
}

} // namespace jobgate::console
