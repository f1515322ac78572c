#pragma once

#include "document/document.h"
#include "support/temporary_folder.h"
#include "workspace/check.h"

namespace jobgate::test {

/// A file of the `cases` folder. `$SECRET` and `$PEOPLE` in it become a made-up password and customer export.
Document readCases(const std::string& name);

/// Lays a case out as a git repository with one job in `cards/`, and checks it. A case's keys:
///
///     route, host, plan   changes to the sample documents; together they make one card
///     drop                keys to take out of the card
///     text, file          the card's exact text, and its path (cards/job.json, or .yaml with text)
///     encoding            utf-8-sig or utf-16
///     policy              changes to the sample policy, or its exact text
///     files, links        more files (path: text or mapping) and symbolic links (path: target)
///     as_of, policy_file  as the command's options
Result<Report, Failure> checkCase(const Node& description);

} // namespace jobgate::test
