#pragma once

#include <QCoreApplication>
#include <QString>

#include <functional>
#include <stdexcept>

namespace bw {

/// The one translation context of the program.
struct Tr {
    Q_DECLARE_TR_FUNCTIONS(Tr)

public:
    /// Marks text in a static table for translation; pass it to tr() when it is shown.
    static constexpr const char* later(const char* text) { return text; }
};

/// The job could not be done. The message is for the user.
class Failure : public std::runtime_error {
public:
    explicit Failure(const QString& message) : std::runtime_error(message.toStdString()) {}

    [[nodiscard]] QString message() const { return QString::fromUtf8(what()); }
};

/// Something the user gave is wrong, and nothing has been sent.
class BadInput : public Failure {
public:
    explicit BadInput(const QString& problem) : Failure(problem), m_problem(problem) {}
    BadInput(const QStringList& key, const QString& problem);

    /// The scenario key at fault, if there is one.
    [[nodiscard]] const QStringList& key() const { return m_key; }
    [[nodiscard]] const QString& problem() const { return m_problem; }

private:
    QStringList m_key;
    QString m_problem;
};

/// Runs `read`, and puts `at` before the key of any BadInput that it throws.
void readingAt(const QStringList& at, const std::function<void()>& read);

/// "Did you mean …?" with a leading space, for the known word nearest to a misspelt one; empty if none is near.
QString suggestion(const QString& given, const QStringList& known);

/// One part of a TOML key: bare where it can be, else quoted.
QString spellKeyPart(const QString& part);

/// `model[1].price.input`, `mock.models."gpt-4.1"`.
QString spellKey(const QStringList& key);

} // namespace bw
