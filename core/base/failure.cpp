#include "core/base/failure.h"

#include "core/base/json_text.h"

#include <QRegularExpression>

#include <numeric>
#include <vector>

namespace bw {
namespace {

qsizetype editDistance(const QString& from, const QString& to)
{
    std::vector<qsizetype> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : from) {
        qsizetype diagonal = row[0]++;
        for (qsizetype column = 1; column <= to.size(); ++column) {
            const qsizetype replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
            diagonal = std::exchange(row[column], std::min({replaced, row[column] + 1, row[column - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

BadInput::BadInput(const QStringList& key, const QString& problem)
    : Failure(spellKey(key) + ": " + problem), m_key(key), m_problem(problem)
{
}

QString suggestion(const QString& given, const QStringList& known)
{
    const QString word = given.left(200).toLower();
    QString nearest;
    qsizetype least = std::max<qsizetype>(3, word.size() / 2 + 1);
    for (const QString& candidate : known) {
        qsizetype distance = editDistance(word, candidate.toLower());
        if (word.size() >= 3 && candidate.contains(word, Qt::CaseInsensitive))
            distance = std::min<qsizetype>(distance, 2);
        if (distance < least) {
            least = distance;
            nearest = candidate;
        }
    }
    return nearest.isEmpty() ? QString() : ' ' + Tr::tr("Did you mean \"%1\"?").arg(nearest);
}

QString spellKeyPart(const QString& part)
{
    static const QRegularExpression bare(QRegularExpression::anchoredPattern("[A-Za-z0-9_-]+"));
    return bare.match(part).hasMatch() ? part : QString::fromStdString(jsonString(part.toStdString()));
}

QString spellKey(const QStringList& key)
{
    QString text;
    for (const QString& part : key) {
        bool isIndex = false;
        part.toUInt(&isIndex);
        if (isIndex)
            text += '[' + part + ']';
        else
            text += (text.isEmpty() ? "" : ".") + spellKeyPart(part);
    }
    return text;
}

void readingAt(const QStringList& at, const std::function<void()>& read)
{
    try {
        read();
    } catch (const BadInput& error) {
        throw BadInput(at + error.key(), error.problem());
    }
}

} // namespace bw
