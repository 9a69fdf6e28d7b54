#pragma once

#include "core/store/run_reader.h"

#include <QAbstractTableModel>
#include <QCache>

namespace bw {

/// Any number of a run's requests. It holds only their ids, and reads a row when it is looked at.
class RequestModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setRequests(std::shared_ptr<RunReader> run, std::vector<RequestId> ids);
    [[nodiscard]] RunReader* run() const { return m_run.get(); }
    /// Null if it cannot be read.
    [[nodiscard]] const RequestRecord* recordAt(int row) const;
    static RequestOrder orderOf(int column);

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override;
    [[nodiscard]] QVariant headerData(int column, Qt::Orientation orientation, int role) const override;

private:
    std::shared_ptr<RunReader> m_run;
    std::vector<RequestId> m_ids;
    mutable QCache<int, RequestRecord> m_recent{500};
};

} // namespace bw
