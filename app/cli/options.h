#pragma once

#include "core/base/time.h"

#include <string>
#include <vector>

namespace bw::cli {

/// Everything that the command line can say. Each command takes the part that makes sense for it.
struct Options {
    std::string subject;              // a scenario, a run or a log
    std::vector<std::string> sources; // runs, sweeps or a log to calibrate from
    bool isEndless = false;           // the command has no load of its own
    std::optional<std::string> into;
    std::vector<std::string> folders;
    std::string out;
    std::vector<std::string> assignments;
    std::optional<std::string> url;
    std::optional<std::string> model;
    std::optional<std::string> keyEnv;
    std::optional<double> rate;
    std::optional<int> users;
    std::optional<std::string> duration;
    std::optional<std::int64_t> requests;
    bool simulate = false;
    bool json = false;
    std::optional<std::string> baseline;
    std::optional<std::string> shard;
    std::optional<std::string> startAt;
    std::optional<int> port;
    std::optional<int> metricsPort;
    std::vector<std::string> policies;
    std::vector<std::string> models;
    int seeds = 0;
    std::optional<double> from;
    std::optional<double> to;
    double factor = 1.5;
    std::optional<std::string> sweptUsers;
    std::string library;
    int replicas = 1;
    std::optional<double> monthlyRequests;
    std::optional<std::string> rest;
    std::vector<std::string> command;
    std::vector<std::string> drills;
    std::string patience = "60s";
    std::vector<std::string> keptVariables;

    std::optional<std::string> since;
    std::optional<std::string> until;
    std::optional<std::string> remove;
    std::optional<std::string> provider;
    std::optional<int> keepDays;
    std::optional<double> keepGigabytes;
};

} // namespace bw::cli
