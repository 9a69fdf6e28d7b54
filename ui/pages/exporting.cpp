#include "ui/pages/exporting.h"

#include "core/report/evidence.h"
#include "core/store/history.h"

#include <QDesktopServices>
#include <QDir>
#include <QFileDialog>
#include <QRegularExpression>
#include <QUrl>

namespace bw {

namespace {

QString askForFolder(QWidget* parent, QSettings& settings)
{
    const QString chosen = QFileDialog::getExistingDirectory(
        parent, Tr::tr("Export to a folder"), settings.value("folders/export", QDir::homePath()).toString());
    if (!chosen.isEmpty())
        settings.setValue("folders/export", chosen);
    return chosen;
}

} // namespace

QString chooseExportFolder(QWidget* parent, QSettings& settings, const QString& name)
{
    const QString chosen = askForFolder(parent, settings);
    if (chosen.isEmpty())
        return {};
    return QDir(chosen).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)
               ? chosen
               : chosen + "/breakwater-" + name;
}

void tellOfExport(Notice& notice, const QString& folder, const QString& page)
{
    notice.tell(Tr::tr("Reports are in %1").arg(folder),
                page.isEmpty() ? Tr::tr("Open the folder") : Tr::tr("Open %1").arg(page),
                [path = QDir(folder).filePath(page)] { QDesktopServices::openUrl(QUrl::fromLocalFile(path)); });
}

void exportEvidence(const EvidenceRequest& request, QSettings& settings, BackgroundJob& job, Notice& notice)
{
    const QString chosen = askForFolder(notice.window(), settings);
    if (chosen.isEmpty())
        return;
    // Always a folder of its own, so that the next export cannot land in what is sent to this vendor.
    const QString vendor = QString(request.provider).replace(QRegularExpression(R"([^\p{L}\p{N}.-]+)"), "-");
    const QString folder = chosen + "/evidence-" + vendor + '-' + History::newId();
    notice.tell(Tr::tr("Writing the evidence…"));
    const auto write = [request, folder](const ProgressFn& progress) {
        Evidence::write(request.runFiles, request.provider, folder, progress, request.since);
        return folder;
    };
    job.start(write, [&notice](const QString& written) { tellOfExport(notice, written, "evidence.html"); });
}

} // namespace bw
