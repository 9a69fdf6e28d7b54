#include "core/net/tls.h"

#include "core/net/socket.h"
#include "core/protocol/providers.h"

#include <QHostAddress>
#include <QUrl>

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

namespace bw {

namespace {

constexpr std::size_t kLargestRecord = 16 << 10;

X509_STORE* systemStore()
{
    static X509_STORE* const store = [] {
        X509_STORE* loaded = X509_STORE_new();
        X509_STORE_set_default_paths(loaded);
        return loaded;
    }();
    return store;
}

void trust(SSL_CTX* context, const QList<QSslCertificate>& authorities)
{
    for (const QSslCertificate& authority : authorities) {
        const QByteArray der = authority.toDer();
        const auto* bytes = reinterpret_cast<const unsigned char*>(der.constData());
        X509* certificate = d2i_X509(nullptr, &bytes, der.size());
        X509_STORE_add_cert(SSL_CTX_get_cert_store(context), certificate);
        X509_free(certificate);
    }
}

/// As in curl, the common name counts only in a certificate without a subjectAltName, and may then be an address.
/// OpenSSL alone never accepts an address there, and accepts a host name beside alternative names that are
/// addresses.
int verifyCommonName(int isAccepted, X509_STORE_CTX* check)
{
    X509* certificate = X509_STORE_CTX_get0_cert(check);
    X509_VERIFY_PARAM* parameters = X509_STORE_CTX_get0_param(check);
    if (X509_get_ext_by_NID(certificate, NID_subject_alt_name, -1) >= 0) {
        const char* host = X509_VERIFY_PARAM_get0_host(parameters, 0);
        if (isAccepted == 0 || !host ||
            X509_check_host(certificate, host, 0, X509_CHECK_FLAG_NEVER_CHECK_SUBJECT, nullptr) == 1)
            return isAccepted;
        X509_STORE_CTX_set_error(check, X509_V_ERR_HOSTNAME_MISMATCH);
        return 0;
    }
    if (isAccepted != 0 || X509_STORE_CTX_get_error(check) != X509_V_ERR_IP_ADDRESS_MISMATCH)
        return isAccepted;
    char* address = X509_VERIFY_PARAM_get1_ip_asc(parameters);
    const bool isNamed =
        address && X509_check_host(certificate, address, 0, X509_CHECK_FLAG_NO_WILDCARDS, nullptr) == 1;
    OPENSSL_free(address);
    if (isNamed)
        X509_STORE_CTX_set_error(check, X509_V_OK);
    return isNamed ? 1 : 0;
}

} // namespace

TlsContext::TlsContext(const QString& host, const QList<QSslCertificate>& authorities)
    : m_isAddress(!QHostAddress(host).isNull()), m_context(SSL_CTX_new(TLS_client_method()))
{
    if (!m_context)
        throw std::bad_alloc();
    m_host = m_isAddress ? host.toLatin1() : QUrl::toAce(host);
    SSL_CTX_set_min_proto_version(m_context, TLS1_2_VERSION);
    SSL_CTX_set1_groups_list(m_context, kKeyExchanges);
    SSL_CTX_set_options(m_context, SSL_OP_NO_RENEGOTIATION);
    SSL_CTX_set_mode(m_context, SSL_MODE_RELEASE_BUFFERS);
    SSL_CTX_set_verify(m_context, SSL_VERIFY_PEER, verifyCommonName);
    if (authorities.isEmpty())
        SSL_CTX_set1_cert_store(m_context, systemStore());
    else if (!isLocal(host))
        SSL_CTX_set_default_verify_paths(m_context);
    trust(m_context, authorities);

    SSL_CTX_set_app_data(m_context, this);
    SSL_CTX_set_session_cache_mode(m_context, SSL_SESS_CACHE_CLIENT | SSL_SESS_CACHE_NO_INTERNAL_STORE);
    SSL_CTX_sess_set_new_cb(m_context, keepSession);
}

TlsContext::~TlsContext()
{
    SSL_SESSION_free(m_session);
    SSL_CTX_free(m_context);
}

int TlsContext::keepSession(SSL* connection, SSL_SESSION* session)
{
    auto* context = static_cast<TlsContext*>(SSL_CTX_get_app_data(SSL_get_SSL_CTX(connection)));
    // A copy, since OpenSSL spoils a session whose connection is dropped.
    SSL_SESSION_free(std::exchange(context->m_session, SSL_SESSION_dup(session)));
    return 0;
}

TlsSession::TlsSession(const TlsContext& context, Socket& socket)
    : m_socket(socket), m_connection(SSL_new(context.m_context))
{
    if (!m_connection)
        throw std::bad_alloc();
    SSL_set_bio(m_connection, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    const char* host = context.m_host.constData();
    // Without a name to check, any certificate would do; so then none does.
    const bool hasName = context.m_isAddress
                             ? X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(m_connection), host) == 1
                             : *host != '\0' && SSL_set1_host(m_connection, host) == 1 &&
                                   SSL_set_tlsext_host_name(m_connection, host) == 1;
    if (!hasName)
        SSL_set1_host(m_connection, "unknown.invalid");
    if (context.m_session) {
        SSL_SESSION* copy = SSL_SESSION_dup(context.m_session);
        SSL_set_session(m_connection, copy);
        SSL_SESSION_free(copy);
    }
    ERR_clear_error();
    SSL_connect(m_connection);
    flush();
}

TlsSession::~TlsSession()
{
    SSL_free(m_connection);
}

bool TlsSession::isEstablished() const
{
    return SSL_is_init_finished(m_connection) == 1;
}

void TlsSession::feed(std::string_view bytes)
{
    BIO_write(SSL_get_rbio(m_connection), bytes.data(), static_cast<int>(bytes.size()));
}

std::expected<std::size_t, QString> TlsSession::read(std::span<char> into)
{
    std::size_t filled = 0;
    while (filled < into.size() && (BIO_pending(SSL_get_rbio(m_connection)) > 0 || SSL_pending(m_connection) > 0)) {
        std::size_t size = 0;
        if (SSL_read_ex(m_connection, &into[filled], into.size() - filled, &size) == 1) {
            filled += size;
        } else if (SSL_want_read(m_connection) || filled > 0) {
            break;
        } else {
            flush();
            return std::unexpected(failure());
        }
    }
    flush();
    return filled;
}

QString TlsSession::failure() const
{
    const char* reason = ERR_reason_error_string(ERR_peek_last_error());
    ERR_clear_error();
    if (const long check = SSL_get_verify_result(m_connection); check != X509_V_OK)
        return QString("The certificate was refused: %1.").arg(X509_verify_cert_error_string(check));
    return reason ? QString("TLS failed: %1.").arg(reason) : "The server closed the connection.";
}

void TlsSession::write(std::string_view first, std::string_view second)
{
    // A small request goes in one record, and a large one is never held twice.
    const std::size_t joined = std::min(second.size(), kLargestRecord - std::min(first.size(), kLargestRecord));
    const std::string start = std::string(first).append(second.substr(0, joined));
    second.remove_prefix(joined);
    for (std::string_view part = start; !part.empty(); second.remove_prefix(part.size())) {
        SSL_write(m_connection, part.data(), static_cast<int>(part.size()));
        flush();
        part = second.substr(0, 4 * kLargestRecord);
    }
}

void TlsSession::flush()
{
    char* bytes = nullptr;
    if (const long size = BIO_get_mem_data(SSL_get_wbio(m_connection), &bytes); size > 0) {
        m_socket.write({bytes, static_cast<std::size_t>(size)});
        BIO_reset(SSL_get_wbio(m_connection));
    }
}

} // namespace bw
