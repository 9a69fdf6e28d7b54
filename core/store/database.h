#pragma once

#include "core/base/enum_names.h"
#include "core/base/time.h"

#include <sqlite3.h>

#include <memory>
#include <string>

namespace bw {

/// One SQLite connection, for one thread at a time. Everything throws Failure, naming the file.
class Database {
public:
    enum class Mode { Read, Existing, Create };

    Database(const QString& path, Mode mode);

    void execute(const std::string& sql);
    /// Passes a result code through, unless it is an error.
    int checked(int code) const;
    [[nodiscard]] sqlite3* handle() const { return m_handle.get(); }
    [[nodiscard]] const QString& path() const { return m_path; }
    [[noreturn]] void refuseAsDamaged() const;

private:
    QString m_path;
    std::unique_ptr<sqlite3, decltype(&sqlite3_close_v2)> m_handle{nullptr, sqlite3_close_v2};
};

/// A write transaction that is rolled back unless it is committed.
class Transaction {
public:
    explicit Transaction(Database& database) : m_database(database) { database.execute("BEGIN IMMEDIATE"); }
    ~Transaction()
    {
        if (sqlite3_get_autocommit(m_database.handle()) == 0)
            sqlite3_exec(m_database.handle(), "ROLLBACK", nullptr, nullptr, nullptr);
    }
    Q_DISABLE_COPY_MOVE(Transaction)

    void commit() { m_database.execute("COMMIT"); }

private:
    Database& m_database;
};

/// A prepared statement. Values are bound and read in order; enums are kept by name, times in nanoseconds.
class Statement {
public:
    Statement(Database& database, const std::string& sql);

    /// Text must outlive the next step().
    template <class Value>
    Statement& bind(const Value& value)
    {
        if constexpr (requires { value.has_value(); }) {
            if (value)
                return bind(*value);
            sqlite3_bind_null(m_handle.get(), ++m_bound);
        } else if constexpr (std::is_enum_v<Value>) {
            return bind(nameOf(value));
        } else if constexpr (std::is_same_v<Value, Instant>) {
            return bind(value.time_since_epoch());
        } else if constexpr (std::is_same_v<Value, Duration>) {
            return bind(value.count());
        } else if constexpr (std::is_integral_v<Value>) {
            sqlite3_bind_int64(m_handle.get(), ++m_bound, value);
        } else if constexpr (std::is_floating_point_v<Value>) {
            sqlite3_bind_double(m_handle.get(), ++m_bound, value);
        } else if constexpr (requires { value.bytes; }) {
            sqlite3_bind_blob(m_handle.get(), ++m_bound, value.bytes.data(), static_cast<int>(value.bytes.size()),
                              SQLITE_STATIC);
        } else {
            const std::string_view text = value;
            sqlite3_bind_text(m_handle.get(), ++m_bound, text.data(), static_cast<int>(text.size()), SQLITE_STATIC);
        }
        return *this;
    }

    /// True if there is a row. After the last, the statement is ready to be bound again.
    bool step();

    /// Reads the row's next column. One that an earlier format lacks leaves the value as it is.
    template <class Value>
    void read(Value& value)
    {
        if (m_read < m_columns)
            convert(sqlite3_column_value(m_handle.get(), m_read++), value);
    }
    template <class Value>
    Value next()
    {
        Value value{};
        read(value);
        return value;
    }

private:
    template <class Value>
    void convert(sqlite3_value* cell, Value& value)
    {
        if constexpr (requires { value.has_value(); }) {
            value.reset();
            if (sqlite3_value_type(cell) != SQLITE_NULL)
                convert(cell, value.emplace());
        } else if constexpr (std::is_enum_v<Value>) {
            const auto named = enumNamed<Value>(textIn(cell));
            if (!named)
                m_database.refuseAsDamaged();
            value = *named;
        } else if constexpr (std::is_same_v<Value, Instant> || std::is_same_v<Value, Duration>) {
            const Duration ticks(sqlite3_value_int64(cell));
            if (ticks < 0s || ticks > kForever)
                m_database.refuseAsDamaged();
            value = Value(ticks);
        } else if constexpr (std::is_integral_v<Value>) {
            value = static_cast<Value>(sqlite3_value_int64(cell));
        } else if constexpr (std::is_floating_point_v<Value>) {
            value = sqlite3_value_double(cell);
        } else if constexpr (requires { value.bytes; }) {
            const auto* bytes = static_cast<const char*>(sqlite3_value_blob(cell));
            value.bytes.assign(bytes ? bytes : "", sqlite3_value_bytes(cell));
        } else {
            value = textIn(cell);
        }
    }
    static std::string_view textIn(sqlite3_value* cell);

    Database& m_database;
    std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)> m_handle{nullptr, sqlite3_finalize};
    int m_columns = 0;
    int m_bound = 0;
    int m_read = 0;
};

} // namespace bw
