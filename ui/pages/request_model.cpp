#include "ui/pages/request_model.h"

#include "core/base/failure.h"
#include "core/report/display.h"
#include "core/report/run_charts.h"
#include "core/report/tables.h"
#include "core/report/terms.h"
#include "ui/look/theme.h"
#include "ui/widgets/basics.h"

namespace bw {
namespace {

struct Column {
    const char* heading;
    RequestOrder order;
    bool isNumber;
    QString (*text)(const RequestRecord&, const Scenario&);
    const char* meaning = "";
};

using Row = const RequestRecord&;
using Of = const Scenario&;

constexpr std::array kColumns{
    Column{Tr::later("Request"), RequestOrder::Id, true, [](Row row, Of) { return QString::number(row.request); }},
    Column{Tr::later("Scheduled"), RequestOrder::Id, true,
           [](Row row, Of) { return display::number(toSeconds(row.due), 3) + " s"; },
           Tr::later("When the load called for this request, from the start of the run.")},
    Column{Tr::later("Outcome"), RequestOrder::Outcome, false,
           [](Row row, Of) { return outcomeText(row.outcome) + (row.warmup ? " · " + Tr::tr("Warm-up") : ""); },
           Tr::later("ok: a complete answer. degraded: a cached or fixed one. partial: it broke off. failed: sent, "
                     "and got nothing. rejected: never sent. cut: the run stopped first.")},
    Column{
        Tr::later("Model"), RequestOrder::Model, false,
        [](Row row, Of scenario) { return row.model == kNoModel ? QString() : scenario.models[row.model].label; }},
    Column{Tr::later("Attempts"), RequestOrder::Attempts, true,
           [](Row row, Of) { return QString::number(row.attempts); },
           Tr::later("Everything that was sent: first attempts, retries, fallbacks and hedges.")},
    Column{Tr::later("Latency"), RequestOrder::Latency, true,
           [](Row row, Of) { return display::span(row.latency); },
           Tr::later("From when it was scheduled to its end, queues and retries included.")},
    Column{"TTFT", RequestOrder::Ttft, true, [](Row row, Of) { return display::span(row.ttft); },
           Tr::later("From when it was scheduled to its first text, reasoning or tool call.")},
    Column{Tr::later("Cost"), RequestOrder::Cost, true,
           [](Row row, Of scenario) { return display::money(row.cost, scenario.currency); },
           Tr::later("Of all its attempts.")},
    Column{Tr::later("Error"), RequestOrder::Error, false, [](Row row, Of) { return termOf(row.error); }},
};

QVariant alignmentOf(int column)
{
    return static_cast<int>(Qt::AlignVCenter | (kColumns[column].isNumber ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

void RequestModel::setRequests(std::shared_ptr<RunReader> run, std::vector<RequestId> ids)
{
    beginResetModel();
    m_run = std::move(run);
    m_ids = std::move(ids);
    m_recent.clear();
    endResetModel();
}

const RequestRecord* RequestModel::recordAt(int row) const
{
    try {
        if (const auto record = m_recent.contains(row) ? std::nullopt : m_run->request(m_ids[row]))
            m_recent.insert(row, new RequestRecord(*record));
    } catch (const Failure&) {
        return nullptr;
    }
    return m_recent.object(row);
}

RequestOrder RequestModel::orderOf(int column)
{
    return kColumns[std::clamp<int>(column, 0, kColumns.size() - 1)].order;
}

int RequestModel::rowCount(const QModelIndex& parent) const
{
    // A view's length in pixels must fit in an int.
    constexpr std::size_t kMostRows = 50'000'000;
    return parent.isValid() ? 0 : static_cast<int>(std::min(m_ids.size(), kMostRows));
}

int RequestModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(kColumns.size());
}

QVariant RequestModel::data(const QModelIndex& cell, int role) const
{
    if (!cell.isValid())
        return {};
    if (role == Qt::TextAlignmentRole)
        return alignmentOf(cell.column());
    const bool wantsDot = role == Qt::DecorationRole && kColumns[cell.column()].order == RequestOrder::Outcome;
    const RequestRecord* record = role == Qt::DisplayRole || wantsDot ? recordAt(cell.row()) : nullptr;
    if (!record)
        return {};
    return wantsDot ? QVariant(colourOf(inkOf(record->outcome)))
                    : kColumns[cell.column()].text(*record, *m_run->scenario());
}

QVariant RequestModel::headerData(int column, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal)
        return {};
    if (role == Qt::DisplayRole)
        return Tr::tr(kColumns[column].heading);
    if (role == Qt::ToolTipRole)
        return asToolTip(Tr::tr(kColumns[column].meaning));
    return role == Qt::TextAlignmentRole ? alignmentOf(column) : QVariant();
}

} // namespace bw
