#pragma once

#include <QFile>
#include <QStringDecoder>

#include <functional>
#include <string_view>

namespace bw {

/// Reads a user's text file as UTF-8, a block at a time. Throws BadInput, naming the file.
class TextFile {
public:
    /// Without an encoding the file is UTF-8, or what its byte-order mark says.
    explicit TextFile(const QString& path, const QString& encoding = {});

    /// Empty at the end of the file.
    QByteArray nextBlock();
    QByteArray readAll(qsizetype mostBytes);
    /// Gives each line, without its ending, and its number from 1.
    void forEachLine(const std::function<void(std::string_view, std::int64_t)>& visit);

    [[nodiscard]] QString path() const { return m_file.fileName(); }
    [[noreturn]] void refuse(std::int64_t line, const QString& problem) const;

private:
    QFile m_file;
    QStringDecoder m_decoder;
    std::int64_t m_linesRead = 0;
};

/// A trace or prompt file is read more than once, which would lose the start of a pipe. Throws BadInput.
void refusePipe(const QString& path);

/// Replaces the file in one step, so that a failure leaves the old one whole. Throws Failure.
void saveFile(const QString& path, const QByteArray& content);

} // namespace bw
