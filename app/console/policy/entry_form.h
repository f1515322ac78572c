#pragma once

#include "console/policy/entry_rows.h"
#include "console/policy/runner_form.h"
#include "console/workspace_list.h"

// What EntrySheet.qml shows, and hands to `PolicyDraft::submitForm`.
namespace jobgate::console {

/// What can be typed into the form.
struct EntryText {
    Q_GADGET
    QML_VALUE_TYPE(entryText)
    Q_PROPERTY(QString values MEMBER values)
    Q_PROPERTY(QString rule MEMBER rule)
    Q_PROPERTY(QString card MEMBER card)
    Q_PROPERTY(QString reason MEMBER reason)
    Q_PROPERTY(QString ticket MEMBER ticket)
    Q_PROPERTY(QString owner MEMBER owner)
    Q_PROPERTY(QString expires MEMBER expires)
    Q_PROPERTY(jobgate::console::RunnerText runner MEMBER runner)

public:
    /// One to a line.
    QString values = {};
    QString rule = {};
    QString card = {};
    QString reason = {};
    QString ticket = {};
    QString owner = {};
    QString expires = {};
    RunnerText runner = {};
};

struct OfferInfo {
    Q_GADGET
    QML_VALUE_TYPE(offerInfo)
    JOBGATE_FIELD(QString, value);
    /// How many it would unblock.
    JOBGATE_FIELD(int, jobs);
};

struct EntryForm {
    Q_GADGET
    QML_VALUE_TYPE(entryForm)
    JOBGATE_FIELD(jobgate::console::EditHandle, edit);
    JOBGATE_FIELD(QString, title);
    JOBGATE_FIELD(QString, layer);
    JOBGATE_FIELD(QString, help);
    JOBGATE_FIELD(QString, verb);
    JOBGATE_FIELD(bool, isNew);
    JOBGATE_FIELD(bool, takesMany);
    JOBGATE_FIELD(bool, isException);
    JOBGATE_FIELD(bool, isRunner);
    JOBGATE_FIELD(bool, canExpire);
    JOBGATE_FIELD(bool, needsReason);
    /// The organisation must first let teams add to the key, which is then part of the same step.
    JOBGATE_FIELD(bool, delegates);
    /// For an exception that names a fingerprint: where the scan found its value.
    JOBGATE_FIELD(QString, foundAt);
    /// It then needs no card.
    JOBGATE_FIELD(bool, namesFile);
    JOBGATE_FIELD(QList<jobgate::console::OfferInfo>, offers);
    JOBGATE_FIELD(QList<jobgate::console::Choice>, rules);
    /// Masked and printable.
    JOBGATE_FIELD(jobgate::console::EntryText, shown);
    /// What an empty reason, ticket and owner show.
    JOBGATE_FIELD(jobgate::console::EntryText, hints);
    JOBGATE_FIELD(jobgate::console::RunnerForm, runner);
    JOBGATE_FIELD(QString, pasted);
    JOBGATE_FIELD(QString, remarks);
    JOBGATE_FIELD(QString, lockedBy);
    JOBGATE_FIELD(bool, isBuiltIn);
    JOBGATE_FIELD(int, jobs);
    /// The same edit for other cards or teams.
    JOBGATE_FIELD(QList<jobgate::console::EditHandle>, others);
};

/// For an edit that adds or sets a value, with whatever it holds already filled in.
EntryForm describeEditForm(const LayerView& view, PolicyEdit edit);

/// For an entry's details, which only its own layer can change.
EntryForm describeEntryForm(const LayerView& view, const EntryInForce& item);

/// The same addition as a remedy's, for the other cards or teams that its cause blocks; none if they are very many.
QList<EditHandle> editsLike(const PolicyEdit& proposal, const Snapshot& snapshot);

} // namespace jobgate::console
