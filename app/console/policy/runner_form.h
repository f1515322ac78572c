#pragma once

#include "console/support/value_type.h"
#include "policy/edit/policy_edit.h"

#include <QStringList>

// What RunnerFields.qml shows, and what becomes of it.
namespace jobgate::console {

struct LayerView;

/// What can be typed about a runner. A field is empty where the agent's default holds.
struct RunnerText {
    Q_GADGET
    QML_VALUE_TYPE(runnerText)
    Q_PROPERTY(QString agent MEMBER agent)
    Q_PROPERTY(QString command MEMBER command)
    Q_PROPERTY(QString api MEMBER api)
    Q_PROPERTY(QString endpoint MEMBER endpoint)
    Q_PROPERTY(QString model MEMBER model)
    Q_PROPERTY(QString key MEMBER key)
    Q_PROPERTY(QStringList dataClasses MEMBER dataClasses)
    Q_PROPERTY(bool toolchains MEMBER toolchains)

public:
    /// Empty for a command.
    QString agent = {};
    QString command = {};
    QString api = {};
    QString endpoint = {};
    QString model = {};
    QString key = {};
    QStringList dataClasses = {};
    bool toolchains = false;

    bool operator==(const RunnerText&) const = default;
};

/// One choice of what a runner runs, with its defaults.
struct AgentInfo {
    Q_GADGET
    QML_VALUE_TYPE(agentInfo)
    /// Empty for a command.
    JOBGATE_FIELD(QString, value);
    JOBGATE_FIELD(QString, label);
    JOBGATE_FIELD(QStringList, apis);
    JOBGATE_FIELD(QString, endpoint);
    JOBGATE_FIELD(QString, key);
};

struct RunnerForm {
    Q_GADGET
    QML_VALUE_TYPE(runnerForm)
    JOBGATE_FIELD(QList<jobgate::console::AgentInfo>, agents);
    /// Those that can be ticked.
    JOBGATE_FIELD(QStringList, dataClasses);
    /// The one of them that a runner with toolchains has to see.
    JOBGATE_FIELD(QString, toolchainsClass);
    JOBGATE_FIELD(jobgate::console::RunnerText, shown);
};

/// For a runner that is listed, or else for a new one that may have a name already.
RunnerForm describeRunnerForm(const LayerView& view, const Runner* listed, std::string_view name);

/// Gives an edit that names a runner the details that were typed, and leaves out those that its agent has anyway.
void takeRunnerText(PolicyEdit& edit, const RunnerText& shown, const RunnerText& typed);

} // namespace jobgate::console
