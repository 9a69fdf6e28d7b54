#pragma once

#include "core/store/database.h"

#include <QDate>

#include <functional>

namespace bw {

/// One account's spending by day, in a file that every program on this machine shares. Each program has a row of
/// its own, which it raises before it spends, so a kill can only leave too much counted. Everything throws Failure.
class DailySpending {
public:
    struct Share {
        double spent = 0;
        double claimed = 0; // what is spent, and what may be
    };

    /// A program that has not written for this long is taken to have spent all that it claimed.
    static constexpr Duration kPresumedDeadAfter = 5s;

    DailySpending(const QString& path, const QString& account, const QString& owner);

    /// Shows `decide` the sum of all other programs' shares, and records the share that it returns, in one step.
    void update(QDate day, const std::function<Share(const Share& others)>& decide);

private:
    Database m_database;
    std::string m_account;
    std::string m_owner;
};

} // namespace bw
