#include "core/base/text_file.h"

#include "core/base/failure.h"

#include <QFileInfo>
#include <QSaveFile>

namespace bw {
namespace {

constexpr qsizetype kBlockBytes = 256 << 10;
constexpr qsizetype kLongestLine = 64 << 20;

} // namespace

TextFile::TextFile(const QString& path, const QString& encoding) : m_file(path)
{
    if (!m_file.open(QIODevice::ReadOnly))
        throw BadInput(Tr::tr("Cannot read %1: %2.").arg(path, m_file.errorString()));
    if (const auto marked = QStringConverter::encodingForData(m_file.peek(4)))
        m_decoder = QStringDecoder(*marked);
    else
        m_decoder = QStringDecoder(encoding.isEmpty() ? "UTF-8" : encoding.toLatin1().constData());
    if (!m_decoder.isValid())
        throw BadInput(Tr::tr("\"%1\" is not a known encoding. Try \"gbk\" or \"windows-1252\".").arg(encoding));
}

QByteArray TextFile::nextBlock()
{
    const QString text = m_decoder(m_file.read(kBlockBytes));
    if (m_decoder.hasError() || text.contains(QChar::Null)) {
        const qsizetype fault = text.indexOf(m_decoder.hasError() ? QChar::ReplacementCharacter : QChar::Null);
        refuse(m_linesRead + text.left(fault).count('\n') + 1,
               Tr::tr("This is not %1 text. Save the file as UTF-8; a trace or prompt file can also be read with "
                      "encoding = \"gbk\" beside its name.")
                   .arg(m_decoder.name()));
    }
    const QByteArray block = text.toUtf8();
    m_linesRead += block.count('\n');
    return block;
}

QByteArray TextFile::readAll(qsizetype mostBytes)
{
    QByteArray all;
    for (QByteArray block = nextBlock(); !block.isEmpty(); block = nextBlock()) {
        all += block;
        if (all.size() > mostBytes)
            throw BadInput(Tr::tr("%1 is larger than the limit of %2 MB.").arg(path()).arg(mostBytes >> 20));
    }
    return all;
}

void TextFile::forEachLine(const std::function<void(std::string_view, std::int64_t)>& visit)
{
    std::string line;
    std::int64_t number = 0;
    bool afterReturn = false;
    for (QByteArray block = nextBlock(); !block.isEmpty(); block = nextBlock()) {
        for (const char* at = block.cbegin(); at != block.cend();) {
            if (std::exchange(afterReturn, false) && *at == '\n') {
                ++at;
                continue;
            }
            const char* end =
                std::find_if(at, block.cend(), [](char byte) { return byte == '\n' || byte == '\r'; });
            line.append(at, end);
            if (end == block.cend())
                break;
            visit(line, ++number);
            line.clear();
            afterReturn = *end == '\r';
            at = end + 1;
        }
        if (std::ssize(line) > kLongestLine)
            refuse(number + 1, Tr::tr("The line is longer than the limit of %1 MB.").arg(kLongestLine >> 20));
    }
    if (!line.empty())
        visit(line, ++number);
}

void TextFile::refuse(std::int64_t line, const QString& problem) const
{
    throw BadInput(Tr::tr("%1, line %2: %3").arg(path(), QString::number(line), problem));
}

void refusePipe(const QString& path)
{
    if (const QFileInfo file(path); file.exists() && !file.isFile() && !file.isDir())
        throw BadInput(
            Tr::tr("%1 is a pipe or a device, which can be read only once. Save it to a file first.").arg(path));
}

void saveFile(const QString& path, const QByteArray& content)
{
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size() || !file.commit())
        throw Failure(Tr::tr("Cannot write %1: %2.").arg(path, file.errorString()));
}

} // namespace bw
