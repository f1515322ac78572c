#pragma once

#include "card/card.h"
#include "document/edit/editor.h"

namespace jobgate {

/// One change to one field of a job. It can be replayed on a newer text.
struct CardEdit {
    /// The card, or a plan that is a job by itself, from the root. A plan's field goes wherever the card has its plan.
    std::string path;
    FieldId field;
    /// Null removes the field. Text, as typed, is written as a count or a flag where the field takes one; `ofTexts`
    /// gives a list, and `ofMap` gives `env` or `citations`. A value that is wrong for its field is written too, for
    /// the verdict to explain.
    Value value = {};
};

/// The file that holds the field, after the edit: the card or the plan that it cites. `open` gives an empty text for a
/// file that does not exist. A value that means what the field holds changes nothing. Text with a mask in it stands for
/// the value that was masked, and is refused if it fits none.
Result<EditedFile, Failure> editCard(const CardEdit& edit, const OpenSource& open);

} // namespace jobgate
