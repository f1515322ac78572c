#pragma once

#include "console/evidence/packet_list.h"
#include "console/support/worker.h"
#include "evidence/evidence_workspace.h"

namespace jobgate::console {

/// Writes for the selected packet, off the UI thread: a signature, a signed review, or a page.
class PacketWriter : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(jobgate::console::PacketList* packets MEMBER m_packets NOTIFY changed)
    /// The key that git signs with here, and its `user.email`, once `askGit` has found them.
    Q_PROPERTY(QString usualKey MEMBER m_usualKey NOTIFY changed)
    Q_PROPERTY(QString gitUser MEMBER m_gitUser NOTIFY changed)
    Q_PROPERTY(bool signing MEMBER m_isSigning NOTIFY changed)

public:
    /// What would mend a refusal.
    enum Remedy { None, AnotherKey, AddingTheKey };
    Q_ENUM(Remedy)

    using QObject::QObject;

    Q_INVOKABLE void askGit();
    /// Whether a key with these names, as in `KeyInfo`, is the author's, and so cannot review.
    Q_INVOKABLE bool isAuthorsKey(const QString& fingerprint, const QStringList& names) const;
    /// After either of these, `written` or `refused` follows.
    Q_INVOKABLE void sign(const QString& key);
    Q_INVOKABLE void review(bool approves, const QString& comment, const QString& key);
    /// Takes the selected packet as it is now, for `exportTo`.
    Q_INVOKABLE void prepareExport() { m_toExport = m_packets->verification(); }
    /// `exported` follows.
    Q_INVOKABLE void exportTo(const QString& page);

signals:
    void changed();
    void written(const QString& path, const QString& message);
    void refused(const QString& path, const QString& message, jobgate::console::PacketWriter::Remedy remedy);
    void exported(const QString& message);

private:
    struct Outcome {
        std::string message;
        bool isWritten = false;
        Remedy remedy = None;
    };

    void writeSigned(const std::function<Outcome(const EvidenceWorkspace&, const Verification&)>& write);

    QPointer<PacketList> m_packets;
    QString m_usualKey;
    QString m_gitUser;
    bool m_isSigning = false;
    VerificationPtr m_toExport;
    LatestWork m_keySearch;
    /// What is asked for is always written. Last, so that it waits for that before the rest is destroyed.
    Worker m_writer;
};

} // namespace jobgate::console
