#include "core/net/secrets.h"

#include "core/net/secret_fields.h"

#include <QRegularExpression>

namespace bw {

void Secrets::addCredential(const QByteArray& secret)
{
    // What servers that need no key are usually sent.
    static const QByteArrayList placeholders{"ollama", "none", "empty", "dummy", "lm-studio", "not-needed"};
    if (placeholders.contains(secret.toLower()))
        return;
    const std::string text = secret.toStdString();
    m_ofMessages.add(text);
    m_ofMessages.addExact(text);
    // A model may well say the words of a placeholder such as "Any-text-will-do", so fragments are masked only
    // of a secret that is not made of words.
    static const QRegularExpression random(R"(\d|[a-z][A-Z]|[A-Za-z]{16})");
    static const QRegularExpression alphanumeric("[A-Za-z0-9]");
    const QString characters = QString::fromLatin1(secret);
    const bool isRandom = characters.contains(random);
    if (isRandom && characters.count(alphanumeric) >= kMinAnswerFragmentLength)
        m_ofAnswers.add(text);
    else if (secret.size() >= kMinAnswerFragmentLength ||
             (isRandom && secret.size() >= 8 && secret.toUpper() != secret.toLower()))
        m_ofAnswers.addExact(text);
}

void Secrets::addHeader(const QByteArray& name, const QByteArray& value)
{
    static const QRegularExpression separator(R"([\s;,=:"]+)");
    static const QRegularExpression random(R"(^(?=.*\d).{16})");
    static const QStringList schemes{"Bearer", "Basic", "Token"};
    if (value.startsWith("Basic ")) {
        const QByteArray login = QByteArray::fromBase64(value.split(' ').last());
        addLogin(login.left(login.indexOf(':')), login.mid(login.indexOf(':') + 1));
    }
    m_ofMessages.addExact(value.toStdString());
    if (const QByteArrayList words = value.split(' '); schemes.contains(words.first()))
        m_ofMessages.addExact(words.last().toStdString());
    for (const QString& word : QString::fromLatin1(value).split(separator)) {
        if (isNameOfSecret(QString::fromLatin1(name)) && !schemes.contains(word))
            addCredential(word.toLatin1());
        else if (word.contains(random))
            m_ofMessages.add(word.toStdString());
    }
}

void Secrets::addLogin(const QByteArray& user, const QByteArray& password)
{
    // Some services take the key as the user's name.
    for (const QByteArray& secret : {user, password, (user + ':' + password).toBase64()})
        addCredential(secret);
}

std::string Secrets::scrubbed(std::string_view message) const
{
    constexpr qsizetype kLongest = 600;
    static const QRegularExpression keyLike(R"(\bsk-[\w*.-]{6,})");
    std::string redacted = m_ofMessages.redacted(message);
    // Every answer's request id comes this way, so the usual case is quick.
    const auto isPlain = [](char letter) { return letter >= ' ' && letter <= '~'; };
    if (std::ssize(redacted) <= kLongest && std::ranges::all_of(redacted, isPlain) &&
        redacted.find("sk-") == std::string::npos)
        return redacted;
    QString clean = QString::fromStdString(redacted);
    if (clean.contains(u"sk-"))
        clean.replace(keyLike, "***");
    // Control characters would reach the user's terminal.
    std::ranges::replace_if(
        clean, [](QChar letter) { return letter.category() == QChar::Other_Control; }, QChar(u' '));
    if (clean.size() > kLongest)
        clean = clean.left(kLongest - (clean[kLongest].isLowSurrogate() ? 1 : 0)) + u'…';
    return clean.toStdString();
}

} // namespace bw
