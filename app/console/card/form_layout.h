#pragma once

#include "console/card/card_form.h"

#include <QVariant>

// The field table as a form.
namespace jobgate::console {

/// The part of the form that shows a field: Free for the job's own, else Route, Host or Plan.
Section groupOf(FieldId field);

/// By the name that `formGroups` gives it.
Section groupNamed(const QString& name);

/// `[{name, title, note, fields: [{name, label, help}]}]`.
QVariantList formGroups();

/// "choice", "flag", "flagOrName", "count", "lines", "files", "prose" or "text".
QString editorOf(FieldId field, const FieldText& shown);

/// What the policy allows in a field. Data classes are never suggested.
QStringList suggestionsFor(FieldId field, const Policy& policy);

/// For each field, `[{tone, message}]`: why its entry is refused, and its first few findings.
PerField<QVariantList> findingsByField(const FormOutcome& outcome);

/// The text that each field of a new section starts with.
std::vector<std::pair<FieldId, std::string>> startingValues(Section group);

} // namespace jobgate::console
