#include "console/card_draft.h"

#include "base/paths.h"
#include "base/well_known.h"
#include "card/fields.h"
#include "console/qt_text.h"

namespace jobgate::console {

QStringList CardDraft::dataClasses()
{
    return toQt(FieldId("data_class")->choices).split(' ');
}

QStringList CardDraft::sideEffects()
{
    return toQt(FieldId("side_effect")->choices).split(' ');
}

QString CardDraft::path() const
{
    const std::string name(trimmed(m_name.toStdString()));
    if (!m_workspace || name.empty())
        return {};
    return toQt(normalPath(childPath(folder(), isOneOf(extensionOf(name), {"yaml", "yml"}) ? name : name + ".yaml")));
}

QString CardDraft::save()
{
    const std::string target = path().toStdString();
    if (target.empty() || m_name.trimmed().endsWith('/'))
        return "Give the card a name.";
    if (isAnchored(m_name.trimmed().toStdString()) || !isWithin(target, folder()))
        return asSentence(concat("The card must be inside ", quote(folder())));

    NewCard card{m_goal.trimmed().toStdString(),
                 m_dataClass.toStdString(),
                 m_sideEffect.toStdString(),
                 {},
                 m_withHost,
                 m_withPlan};
    const std::string files = m_files.toStdString();
    for (const std::string_view line : split(files, "\r\n")) {
        if (!trimmed(line).empty())
            card.files.emplace_back(trimmed(line));
    }
    if (const Result<Done> written = writeNewCard(toPath(m_workspace->root()) / target, card); !written)
        return asSentence(written.error().message);
    m_workspace->checkAgain();
    return {};
}

std::string CardDraft::folder() const
{
    // The card goes where the Board looks. Making `cards` beside loose jobs would narrow the search and hide them.
    const Report& report = m_workspace->snapshot()->report;
    const bool isBareRoot = report.paths.empty() || (report.paths.front() == "." && report.jobs.empty());
    if (isBareRoot || (report.paths.front() == planFolder && m_workspace->folder() == m_workspace->root()))
        return std::string(cardFolder);
    return report.paths.front();
}

} // namespace jobgate::console
