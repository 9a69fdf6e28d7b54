#pragma once

#include "core/lab/observation.h"

namespace bw {

/// All that was seen of one model, in order of time. Several runs lie one after another.
struct FitInput {
    std::vector<Observation> rows;
    std::vector<Duration> runStarts{0s};
    bool knowsPrompts = false;  // a simulation would send the same ones
    bool sharesAPrefix = false; // those prompts do
    Spells spells = Spells::Sought;
    std::optional<int> users{}; // if every run had this many
};

struct MockFit {
    MockModel settings;
    std::vector<Incident> incidents; // on the evidence's clock, with no model named
    bool assumesPace = false;
};

inline constexpr int kFewestAnswersToFit = 5;

/// It needs that many answers.
MockFit fitMock(const FitInput& evidence);

/// Their mean and spread.
TokenSize sizeOf(const std::vector<double>& tokens);

} // namespace bw
