#pragma once

#include "changes/causes.h"
#include "console/policy/edit_handle.h"
#include "workspace/check.h"

// Core values as QML displays them. Every string in them is safe to show as plain text.
namespace jobgate::console {

/// Passes through QML unopened, so that a control can ask for a place to be opened.
struct PlaceHandle {
    Q_GADGET
    QML_VALUE_TYPE(placeHandle)
    Q_PROPERTY(bool exists READ exists CONSTANT)

public:
    bool exists() const { return static_cast<bool>(place); }

    Place place = {};
    Secrets secrets = {Scanner::builtIn()};
};

struct LineInfo {
    Q_GADGET
    QML_VALUE_TYPE(lineInfo)
    JOBGATE_FIELD(int, number);
    JOBGATE_FIELD(QString, key);
    JOBGATE_FIELD(QString, before);
    JOBGATE_FIELD(QString, marked);
    JOBGATE_FIELD(QString, after);
    JOBGATE_FIELD(bool, isMarked);

    bool operator==(const LineInfo&) const = default;
};

struct ExcerptInfo {
    Q_GADGET
    QML_VALUE_TYPE(excerptInfo)
    JOBGATE_FIELD(bool, exists);
    JOBGATE_FIELD(jobgate::console::PlaceHandle, place);
    JOBGATE_FIELD(QString, path);
    JOBGATE_FIELD(QString, label);
    JOBGATE_FIELD(bool, builtIn);
    JOBGATE_FIELD(bool, editable);
    JOBGATE_FIELD(int, markedRow);
    /// Set only by `Desktop::sourceOf`, where the file has more lines than these.
    JOBGATE_FIELD(bool, isPartial);
    JOBGATE_FIELD(QList<jobgate::console::LineInfo>, lines);
};

/// A finding with a short excerpt of each end.
struct FindingInfo {
    Q_GADGET
    QML_VALUE_TYPE(findingInfo)
    JOBGATE_FIELD(QString, rule);
    JOBGATE_FIELD(QString, severity);
    JOBGATE_FIELD(QString, tone);
    JOBGATE_FIELD(QString, message);
    JOBGATE_FIELD(QString, help);
    JOBGATE_FIELD(QString, fingerprint);
    JOBGATE_FIELD(jobgate::console::ExcerptInfo, content);
    JOBGATE_FIELD(jobgate::console::ExcerptInfo, card);
    JOBGATE_FIELD(jobgate::console::ExcerptInfo, policy);
    /// Lets teams add to the key at fault, where that would repair the policy.
    JOBGATE_FIELD(jobgate::console::EditHandle, delegation);
};

/// A finding in one line, beside what is being edited.
struct FaultInfo {
    Q_GADGET
    QML_VALUE_TYPE(faultInfo)
    JOBGATE_FIELD(QString, tone);
    JOBGATE_FIELD(QString, message);
    /// Zero if it is not in the text that is being edited.
    JOBGATE_FIELD(int, line);

    bool operator==(const FaultInfo&) const = default;
};

struct FailureInfo {
    Q_GADGET
    QML_VALUE_TYPE(failureInfo)
    JOBGATE_FIELD(QString, message);
    JOBGATE_FIELD(QList<jobgate::console::FindingInfo>, findings);
    JOBGATE_FIELD(jobgate::console::ExcerptInfo, firstFault);
};

namespace StepState {
Q_NAMESPACE
QML_ELEMENT
enum Kind { Missed, Matched, Overruled, Kept, Refused };
Q_ENUM_NS(Kind)
} // namespace StepState

/// One step of a job's path through the decision table.
struct StepInfo {
    Q_GADGET
    QML_VALUE_TYPE(stepInfo)
    JOBGATE_FIELD(jobgate::console::StepState::Kind, state);
    JOBGATE_FIELD(QString, text);
    JOBGATE_FIELD(QString, outcome);

    bool operator==(const StepInfo&) const = default;
};

struct GateInfo {
    Q_GADGET
    QML_VALUE_TYPE(gateInfo)
    JOBGATE_FIELD(QString, name);
    JOBGATE_FIELD(bool, passed);
    JOBGATE_FIELD(bool, failed);
    JOBGATE_FIELD(QString, text);

    bool operator==(const GateInfo&) const = default;
};

struct FileInfo {
    Q_GADGET
    QML_VALUE_TYPE(fileInfo)
    JOBGATE_FIELD(QString, path);
    JOBGATE_FIELD(QString, size);
    JOBGATE_FIELD(QString, state);
    JOBGATE_FIELD(bool, isFault);
    JOBGATE_FIELD(bool, isWithheld);
    JOBGATE_FIELD(bool, isWaived);

    bool operator==(const FileInfo&) const = default;
};

struct FileGroupInfo {
    Q_GADGET
    QML_VALUE_TYPE(fileGroupInfo)
    JOBGATE_FIELD(QString, title);
    JOBGATE_FIELD(QString, note);
    JOBGATE_FIELD(int, total);
    /// The first of them.
    JOBGATE_FIELD(QList<jobgate::console::FileInfo>, files);

    bool operator==(const FileGroupInfo&) const = default;
};

struct RuntimeInfo {
    Q_GADGET
    QML_VALUE_TYPE(runtimeInfo)
    JOBGATE_FIELD(QString, label);
    JOBGATE_FIELD(QString, value);
    JOBGATE_FIELD(QString, source);
    JOBGATE_FIELD(jobgate::console::PlaceHandle, place);
};

struct JobInfo {
    Q_GADGET
    QML_VALUE_TYPE(jobInfo)
    JOBGATE_FIELD(bool, exists);
    JOBGATE_FIELD(QString, name);
    /// It stands for a whole repository that could not be checked.
    JOBGATE_FIELD(bool, isRepository);
    JOBGATE_FIELD(QString, path);
    JOBGATE_FIELD(QString, goal);
    JOBGATE_FIELD(QString, ticket);
    JOBGATE_FIELD(QString, owner);
    JOBGATE_FIELD(QString, team);
    JOBGATE_FIELD(QString, sprint);
    JOBGATE_FIELD(QString, priority);
    JOBGATE_FIELD(QString, dataClass);
    JOBGATE_FIELD(QString, test);
    /// As in JSON, or `closed`.
    JOBGATE_FIELD(QString, status);
    JOBGATE_FIELD(QString, venue);
    JOBGATE_FIELD(bool, canBundle);
    JOBGATE_FIELD(QString, reason);
    JOBGATE_FIELD(QString, betterHome);
    JOBGATE_FIELD(QString, guessworkNote);
    JOBGATE_FIELD(jobgate::console::PlaceHandle, place);
    /// Its first finding's place, or else its file.
    JOBGATE_FIELD(jobgate::console::PlaceHandle, placeToEdit);
    JOBGATE_FIELD(int, findingCount);
    JOBGATE_FIELD(QList<jobgate::console::FindingInfo>, findings);
    JOBGATE_FIELD(QList<jobgate::console::StepInfo>, steps);
    JOBGATE_FIELD(QList<jobgate::console::GateInfo>, gates);
    JOBGATE_FIELD(int, filesOut);
    JOBGATE_FIELD(QList<jobgate::console::FileGroupInfo>, fileGroups);
    JOBGATE_FIELD(int, runtimeCount);
    JOBGATE_FIELD(QList<jobgate::console::RuntimeInfo>, runtime);
};

namespace RemedyAction {
Q_NAMESPACE
QML_ELEMENT
enum Kind { EditCard, OpenEditor, EditText, MoveJob, DraftException, ShowBan, DraftPolicyEdit, DraftStarter };
Q_ENUM_NS(Kind)
} // namespace RemedyAction

struct RemedyInfo {
    Q_GADGET
    QML_VALUE_TYPE(remedyInfo)
    JOBGATE_FIELD(QString, title);
    JOBGATE_FIELD(QString, detail);
    JOBGATE_FIELD(jobgate::console::RemedyAction::Kind, action);
    JOBGATE_FIELD(bool, loosensPolicy);
    JOBGATE_FIELD(jobgate::console::PlaceHandle, place);
    JOBGATE_FIELD(QString, field);
    /// One value in that field can mend many cards. A list is each card's own.
    JOBGATE_FIELD(bool, isShared);
    JOBGATE_FIELD(jobgate::console::EditHandle, proposal);
    /// The same for the job's team alone, which the organisation does not yet let add to the list.
    JOBGATE_FIELD(jobgate::console::EditHandle, teamProposal);
};

struct PolicyEndInfo {
    Q_GADGET
    QML_VALUE_TYPE(policyEndInfo)
    JOBGATE_FIELD(QString, layer);
    JOBGATE_FIELD(jobgate::console::ExcerptInfo, excerpt);
};

/// One job's finding, with its rule and remedies.
struct OccurrenceInfo {
    Q_GADGET
    QML_VALUE_TYPE(occurrenceInfo)
    JOBGATE_FIELD(bool, exists);
    /// Its name among several, and not for display.
    JOBGATE_FIELD(QString, repository);
    JOBGATE_FIELD(QString, rule);
    JOBGATE_FIELD(QString, title);
    JOBGATE_FIELD(QString, gate);
    JOBGATE_FIELD(QString, why);
    JOBGATE_FIELD(QString, help);
    JOBGATE_FIELD(QString, fingerprint);
    JOBGATE_FIELD(QString, betterHome);
    JOBGATE_FIELD(QString, policyKey);
    JOBGATE_FIELD(QString, tone);
    JOBGATE_FIELD(QString, message);
    JOBGATE_FIELD(jobgate::console::ExcerptInfo, card);
    JOBGATE_FIELD(jobgate::console::ExcerptInfo, content);
    JOBGATE_FIELD(QList<jobgate::console::PolicyEndInfo>, policyEnds);
    JOBGATE_FIELD(QList<jobgate::console::RemedyInfo>, remedies);
};

/// What people call a job, after the name of its repository if that is one of several.
QString nameAmongSeveral(const Verdict& job);

/// A key of `Theme.tones`.
QString toneOf(const Finding& finding);

ExcerptInfo describeExcerpt(const Place& place, const Secrets& secrets, int linesBefore, int linesAfter);
/// What the scan found, among the lines around it if those can be shown. Reads the file: call it off the UI thread.
ExcerptInfo describeSurroundings(const Finding& finding, const std::filesystem::path& root, const Secrets& secrets);
FailureInfo describeFailure(const Failure& failure);
JobInfo describeJob(const Verdict& job);
OccurrenceInfo describeOccurrence(const Finding& finding, const Verdict& job);

} // namespace jobgate::console
