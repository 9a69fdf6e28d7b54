#include "core/store/database.h"

#include "core/base/failure.h"

#include <QFileInfo>
#include <QUrl>

namespace bw {

Database::Database(const QString& path, Mode mode) : m_path(path)
{
    sqlite3* opened = nullptr;
    // Reading beside a writer takes a shared-memory file. Without one, a full disk does not stop a run from
    // opening.
    const bool isAtRest = mode == Mode::Read && !QFile::exists(path + "-wal") && !QFile::exists(path + ".lock");
    const QByteArray name =
        QUrl::fromLocalFile(QFileInfo(path).absoluteFilePath()).toEncoded() + (isAtRest ? "?immutable=1" : "");
    const int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI |
                      (mode == Mode::Create ? SQLITE_OPEN_CREATE : 0);
    const int code = sqlite3_open_v2(name.constData(), &opened, flags, nullptr);
    m_handle.reset(opened);
    checked(code);
    sqlite3_busy_timeout(opened, 5000);
}

void Database::execute(const std::string& sql)
{
    checked(sqlite3_exec(handle(), sql.c_str(), nullptr, nullptr, nullptr));
}

int Database::checked(int code) const
{
    if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
        return code;
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB)
        refuseAsDamaged();
    if (code == SQLITE_FULL || code == SQLITE_IOERR)
        throw Failure(
            Tr::tr("Cannot write %1: the disk is full or failing. Other runs are not affected.").arg(m_path));
    throw Failure(Tr::tr("Cannot use %1: %2.").arg(m_path, sqlite3_errmsg(handle())));
}

void Database::refuseAsDamaged() const
{
    throw Failure(Tr::tr("%1 is damaged, or is not a Breakwater run. Other runs are not affected.").arg(m_path));
}

Statement::Statement(Database& database, const std::string& sql) : m_database(database)
{
    sqlite3_stmt* prepared = nullptr;
    database.checked(sqlite3_prepare_v2(database.handle(), sql.c_str(), -1, &prepared, nullptr));
    m_handle.reset(prepared);
    m_columns = sqlite3_column_count(prepared);
}

bool Statement::step()
{
    m_read = 0;
    const int code = sqlite3_step(m_handle.get());
    if (code == SQLITE_ROW)
        return true;
    sqlite3_reset(m_handle.get());
    m_bound = 0;
    m_database.checked(code);
    return false;
}

std::string_view Statement::textIn(sqlite3_value* cell)
{
    // As a blob, which saves SQLite from copying it to add a terminator.
    const auto* bytes = static_cast<const char*>(sqlite3_value_blob(cell));
    return bytes ? std::string_view(bytes, sqlite3_value_bytes(cell)) : std::string_view();
}

} // namespace bw
