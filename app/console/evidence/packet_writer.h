#pragma once

#include "console/evidence/packet_list.h"
#include "console/support/worker.h"

namespace jobgate::console {

/// Writes for the selected packet, off the UI thread: a signed review, or a page.
class PacketWriter : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(jobgate::console::PacketList* packets MEMBER m_packets NOTIFY changed)
    /// The key that git signs with here, once `findUsualKey` has found one.
    Q_PROPERTY(QString usualKey MEMBER m_usualKey NOTIFY changed)
    Q_PROPERTY(QString home READ home CONSTANT)
    /// Where to start looking for a key, with a final slash.
    Q_PROPERTY(QString keyFolder READ keyFolder NOTIFY changed)
    Q_PROPERTY(bool signing MEMBER m_isSigning NOTIFY changed)

public:
    using QObject::QObject;

    QString home() const;
    QString keyFolder() const;

    Q_INVOKABLE void findUsualKey();
    /// `reviewed` or `refused` follows.
    Q_INVOKABLE void review(bool approves, const QString& comment, const QString& key);
    /// Takes the selected packet as it is now, for `exportTo`.
    Q_INVOKABLE void prepareExport() { m_toExport = m_packets->verification(); }
    /// `exported` follows.
    Q_INVOKABLE void exportTo(const QString& page);

signals:
    void changed();
    void reviewed(const QString& path, const QString& message);
    void refused(const QString& path, const QString& message);
    void exported(const QString& message);

private:
    QPointer<PacketList> m_packets;
    QString m_usualKey;
    bool m_isSigning = false;
    VerificationPtr m_toExport;
    LatestWork m_keySearch;
    /// What is asked for is always written. Last, so that it waits for that before the rest is destroyed.
    Worker m_writer;
};

} // namespace jobgate::console
