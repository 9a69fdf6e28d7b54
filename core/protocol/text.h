#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace bw {

/// Text that is ready to be written into JSON. Copies share it, so a long prompt is escaped and counted once.
class Text {
public:
    Text() = default;
    template <std::convertible_to<std::string_view> Plain>
    Text(const Plain& plain) : m_data(prepare(plain, false))
    {
    }
    /// For text that is sent many times, and so is worth a closer bound on its tokens.
    static Text counted(std::string_view plain);

    [[nodiscard]] bool empty() const { return !m_data; }
    [[nodiscard]] std::string_view escaped() const { return m_data ? m_data->escaped : std::string_view(); }
    /// An estimate.
    [[nodiscard]] int tokens() const { return m_data ? m_data->tokens : 0; }
    [[nodiscard]] int mostTokens() const { return m_data ? m_data->mostTokens : 0; }

private:
    struct Data {
        std::string escaped;
        int tokens = 0;
        int mostTokens = 0;
    };

    static std::shared_ptr<const Data> prepare(std::string_view plain, bool isCounted);

    std::shared_ptr<const Data> m_data;
};

} // namespace bw
