#pragma once

#include "ui/widgets/background_job.h"
#include "ui/widgets/basics.h"

#include <QDateTime>
#include <QSettings>

namespace bw {

/// Asks for a folder. One that already holds files gets a new folder of this name inside it. Empty if cancelled.
QString chooseExportFolder(QWidget* parent, QSettings& settings, const QString& name);

/// Says where the files are, and offers to open `page` there, or else the folder.
void tellOfExport(Notice& notice, const QString& folder, const QString& page = {});

struct EvidenceRequest {
    QStringList runFiles;
    QString provider;
    QDateTime since{};
};
/// Asks for a folder, and writes one provider's evidence there.
void exportEvidence(const EvidenceRequest& request, QSettings& settings, BackgroundJob& job, Notice& notice);

} // namespace bw
