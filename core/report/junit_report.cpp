#include "base/text.h"
#include "report/ci_reports.h"
#include "report/job_reports.h"

#include <QXmlStreamWriter>

#include <ostream>

namespace jobgate {
namespace {

void writeTestCase(QXmlStreamWriter& xml, const Verdict& job)
{
    const QString path = QString::fromStdString(printable(job.path));
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", QString::fromStdString(printable(job.id)));
    xml.writeAttribute("name", path);
    xml.writeAttribute("file", path);
    std::string detail;
    for (const Finding& finding : job.findings)
        detail += concat(finding.place.pathLineAndColumn(), ": ", nameOf(finding.severity), ": ",
                         messageWithHelp(finding), " [", finding.rule->name, "]\n");
    if (job.status == Status::Blocked || job.status == Status::Invalid) {
        xml.writeStartElement(job.status == Status::Blocked ? "failure" : "error");
        xml.writeAttribute("message", QString::fromStdString(job.findings.front().message));
        xml.writeCharacters(QString::fromStdString(detail));
        xml.writeEndElement();
    } else if (!detail.empty()) {
        xml.writeTextElement("system-out", QString::fromStdString(detail));
    }
    xml.writeEndElement();
}

} // namespace

void writeJunit(std::ostream& out, const Report& report)
{
    QString text;
    QXmlStreamWriter xml(&text);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", "jobgate");
    xml.writeAttribute("tests", QString::number(report.jobs.size()));
    xml.writeAttribute("failures", QString::number(report.summary.count(Status::Blocked)));
    xml.writeAttribute("errors", QString::number(report.summary.count(Status::Invalid)));
    for (const Verdict& job : report.jobs)
        writeTestCase(xml, job);
    xml.writeEndDocument();
    out << text.toStdString();
}

} // namespace jobgate
