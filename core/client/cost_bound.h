#pragma once

#include "core/client/meter.h"

namespace bw {

/// What the spend cap counts for one model's attempts. The meter gives likely figures; these err high.
class CostBound {
public:
    /// `price` is what the cap takes the model to cost, which it must know even when the real price is unknown.
    CostBound(const ClientConfig& config, const UpstreamConfig& model, Price price, const Meter& meter);

    /// Before an attempt is sent. `outputLimit` is of all choices together, or 0 if there is none.
    [[nodiscard]] double worstCaseOf(const ChatRequest& request, int outputLimit) const;
    /// After the meter has billed it. Whatever went past the worst case raises later ones.
    double settle(const ChatRequest& request, const Answer& answer, const AttemptRecord& record);

private:
    [[nodiscard]] Tokens mostTokensOf(const ChatRequest& request, int outputLimit) const;
    [[nodiscard]] std::int64_t generousInputOf(const ChatRequest& request) const;
    /// The attempt's tokens, with a bound in place of each count that the provider did not give.
    [[nodiscard]] Tokens mostTokensBilled(const ChatRequest& request, const Answer& answer,
                                          const AttemptRecord& record) const;

    const Meter& m_meter;
    Price m_price;
    double m_usdRate;
    int m_mostInput;
    int m_mostOutput;
    bool m_knowsContext; // if not, nothing says that attachments would be refused for their size
    bool m_reasons;
    std::int64_t m_longestOverrun = 0; // the longest answer that ignored its limit
    double m_markup = 1;               // of the cost that the provider reports, over our price
    double m_surcharge = 0;            // the most by which an attempt has passed its worst case
};

} // namespace bw
