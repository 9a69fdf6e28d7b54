#pragma once

#include "core/run/driver.h"
#include "core/store/daily_spending.h"

namespace bw {

/// A spend cap that starts again each local midnight. All runs of the same kind, name and currency on this machine
/// spend from it, whether they run together or one after another.
class DailyCap final : public SpendCap {
public:
    /// Throws Failure if the file of spending cannot be opened.
    explicit DailyCap(const RunContext& context);
    ~DailyCap() override;
    Q_DISABLE_COPY_MOVE(DailyCap)

    Verdict reserve(double worstCase, Need need) override;
    void settle(double worstCase, double cost) override;

    /// Call before each request.
    void noteDate();
    void noteDate(QDate today);
    /// Why nothing can be spent just now, whatever is left. Empty if all is well.
    [[nodiscard]] const QString& problem() const { return m_problem; }

    struct Shortfall {
        double needed = 0;
        double left = 0;
        bool fitsInADay = true;
    };
    /// Of the request that was refused last.
    [[nodiscard]] const Shortfall& shortfall() const { return m_shortfall; }

    static Duration timeToMidnight();

private:
    [[nodiscard]] double committed() const { return m_spent + m_reserved; }
    /// Writes what is committed. With room for `more`, it claims that too, and a little to spare.
    void record(double more = 0);
    Verdict refuse(double worstCase);

    const RunContext& m_context;
    std::optional<double> m_cap;
    std::optional<DailySpending> m_file; // none for a run that is not stored
    QDate m_day = QDate::currentDate();
    Instant m_datedAt{-kForever};
    double m_spent = 0;
    double m_reserved = 0;
    int m_reservations = 0;
    double m_claimed = 0; // what the file lets this run commit
    DailySpending::Share m_others;
    Instant m_recordedAt{-kForever};
    std::optional<Instant> m_failingSince;
    QString m_problem;
    Shortfall m_shortfall;
    bool m_hasAnnounced = false;
    Timer m_nextRecord;
};

} // namespace bw
