#pragma once

#include <QObject>

#include <functional>

namespace bw {

/// The system's store of secrets. Each call returns at once, and its result comes later unless `context` is gone.
namespace keyring {

/// `problem` is empty if it went well.
using Done = std::function<void(const QString& secret, const QString& problem)>;

bool isAvailable();
void read(const QString& entry, QObject* context, const Done& done);
void write(const QString& entry, const QString& secret, QObject* context, const Done& done);
void remove(const QString& entry, QObject* context, const Done& done);

} // namespace keyring

} // namespace bw
