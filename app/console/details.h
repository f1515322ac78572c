#pragma once

#include "changes/causes.h"
#include "workspace/check.h"

#include <QVariant>

// Core values as the maps that QML displays. Every string in them is safe to show as plain text.
namespace jobgate::console {

/// Passes through QML unopened, so that a control can ask for a place to be opened.
struct PlaceHandle {
    Place place;
    Secrets secrets = {Scanner::builtIn()};
};

/// A key of `Theme.tones`.
QString toneOf(const Finding& finding);

/// Undefined for no place.
QVariant handleOf(const Place& place, const Secrets& secrets);

/// `{place, path, label, builtIn, editable, markedRow, lines: [{number, key, before, marked, after, isMarked}]}`, or
/// undefined for no place.
QVariant describeExcerpt(const Place& place, const Secrets& secrets, int linesBefore, int linesAfter);

/// A finding with a short excerpt of each end; see FindingCard.qml.
QVariantMap describeFinding(const Finding& finding, const Secrets& secrets);

/// `{message, findings}`.
QVariantMap describeFailure(const Failure& failure);

/// See Inspector.qml.
QVariantMap describeJob(const Verdict& job);

/// One job's finding, with its rule and remedies; see CauseDetail.qml.
QVariantMap describeOccurrence(const Finding& finding, const Verdict& job);

} // namespace jobgate::console

Q_DECLARE_METATYPE(jobgate::console::PlaceHandle)
