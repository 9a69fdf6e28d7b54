#pragma once

#include "core/base/redactor.h"

#include <QByteArray>

namespace bw {

/// All that is sent to one server and must go nowhere else, since a server may echo any of it.
class Secrets {
public:
    /// A key, a password, or the value of a variable.
    void addCredential(const QByteArray& secret);
    /// Whatever in it may be a credential.
    void addHeader(const QByteArray& name, const QByteArray& value);
    void addLogin(const QByteArray& user, const QByteArray& password);

    /// A server's message without secrets or control characters, cut to a length fit for a report.
    [[nodiscard]] std::string scrubbed(std::string_view message) const;
    /// For a model's answer, in which a short match is more likely chance.
    [[nodiscard]] const Redactor& ofAnswers() const { return m_ofAnswers; }

private:
    static constexpr int kMinAnswerFragmentLength = 16;

    Redactor m_ofMessages{8};
    Redactor m_ofAnswers{kMinAnswerFragmentLength};
};

} // namespace bw
