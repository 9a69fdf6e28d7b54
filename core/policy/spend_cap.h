#pragma once

#include <QtGlobal>

#include <mutex>
#include <optional>

namespace bw {

/// Lets an attempt go only if what is spent, plus the worst case of everything in flight, fits under a cap.
class SpendCap {
public:
    enum class Verdict {
        Reserved,
        AskAgain, // it may fit once what is in flight has ended
        Refused,
        EndsRun
    };
    /// An attempt that is optional, such as a hedge, never ends the run.
    enum class Need { Required, Optional };

    SpendCap() = default;
    virtual ~SpendCap() = default;
    Q_DISABLE_COPY_MOVE(SpendCap)

    virtual Verdict reserve(double worstCase, Need need) = 0;
    virtual void settle(double worstCase, double cost) = 0;

protected:
    /// Allows for the rounding of sums.
    static bool fits(double amount, double cap) { return amount <= cap * (1 + 1e-12); }
};

/// A load test's cap, whose first refusal is final. Runs on several threads may share one.
class RunCap final : public SpendCap {
public:
    explicit RunCap(std::optional<double> cap = {}) : m_cap(cap) {}

    Verdict reserve(double worstCase, Need need) override
    {
        if (!m_cap)
            return Verdict::Reserved;
        const std::scoped_lock lock(m_mutex);
        if (!m_reached && fits(m_committed + worstCase, *m_cap)) {
            m_committed += worstCase;
            return Verdict::Reserved;
        }
        m_reached = m_reached || need == Need::Required;
        return m_reached ? Verdict::EndsRun : Verdict::Refused;
    }

    void settle(double worstCase, double cost) override
    {
        if (!m_cap)
            return;
        const std::scoped_lock lock(m_mutex);
        m_committed += cost - worstCase;
    }

    [[nodiscard]] bool reached() const
    {
        if (!m_cap)
            return false;
        const std::scoped_lock lock(m_mutex);
        return m_reached;
    }

private:
    const std::optional<double> m_cap;
    mutable std::mutex m_mutex;
    double m_committed = 0; // spent or reserved
    bool m_reached = false;
};

} // namespace bw
