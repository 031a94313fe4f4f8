#include "platform/tls/certificates.hpp"

#include <chrono>
#include <memory>

#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/x509v3.h>

namespace offstage::tls {
namespace {

/// A day's allowance for clocks that differ.
constexpr std::chrono::seconds valid_from = -std::chrono::days{1};
constexpr std::chrono::seconds valid_until = std::chrono::years{20};

template <auto Free>
struct Deleter {
  void operator()(auto* held) const { Free(held); }
};

using Buffer = std::unique_ptr<BIO, Deleter<BIO_free>>;
using Key = std::unique_ptr<EVP_PKEY, Deleter<EVP_PKEY_free>>;
using Certificate = std::unique_ptr<X509, Deleter<X509_free>>;
using Extension = std::unique_ptr<X509_EXTENSION, Deleter<X509_EXTENSION_free>>;

Buffer reading(const std::string& pem) { return Buffer{BIO_new_mem_buf(pem.c_str(), -1)}; }

/// The empty passphrase keeps OpenSSL from asking for one at the terminal.
Key key_in(const std::string& pem) {
  std::string passphrase;
  return Key{PEM_read_bio_PrivateKey(reading(pem).get(), nullptr, nullptr, passphrase.data())};
}

Certificate certificate_in(const std::string& pem) {
  return Certificate{PEM_read_bio_X509(reading(pem).get(), nullptr, nullptr, nullptr)};
}

template <class Write>
std::string written_by(const Write& write) {
  const Buffer buffer{BIO_new(BIO_s_mem())};
  write(buffer.get());
  char* text = nullptr;
  const auto size = static_cast<std::size_t>(BIO_get_mem_data(buffer.get(), &text));
  return {text, size};
}

bool extend(X509* certificate, int kind, const char* value) {
  const Extension extension{X509V3_EXT_conf_nid(nullptr, nullptr, kind, value)};
  return extension && X509_add_ext(certificate, extension.get(), -1) == 1;
}

bool describe(X509* certificate, const std::string& name, Purpose purpose) {
  std::uint64_t serial = 0;
  const bool authority = purpose == Purpose::authority;
  return RAND_bytes(reinterpret_cast<unsigned char*>(&serial), sizeof serial) == 1 &&
         X509_set_version(certificate, X509_VERSION_3) == 1 &&
         ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), serial) == 1 &&
         X509_gmtime_adj(X509_getm_notBefore(certificate), valid_from.count()) != nullptr &&
         X509_gmtime_adj(X509_getm_notAfter(certificate), valid_until.count()) != nullptr &&
         X509_NAME_add_entry_by_txt(X509_get_subject_name(certificate), "CN", MBSTRING_UTF8,
                                    reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0) == 1 &&
         extend(certificate, NID_basic_constraints,
                authority ? "critical,CA:TRUE,pathlen:0" : "critical,CA:FALSE") &&
         extend(certificate, NID_key_usage,
                authority ? "critical,keyCertSign" : "critical,digitalSignature") &&
         (authority ||
          extend(certificate, NID_ext_key_usage, purpose == Purpose::server ? "serverAuth" : "clientAuth"));
}

}  // namespace

Result<Identity> issue(const std::string& name, Purpose purpose, const Identity& authority) {
  const Key key{EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256")};
  const Certificate certificate{X509_new()};
  const Key their_key = key_in(authority.key);
  const Certificate theirs = certificate_in(authority.certificate);
  EVP_PKEY* signer = purpose == Purpose::authority ? key.get() : their_key.get();
  const X509* issuer = purpose == Purpose::authority ? certificate.get() : theirs.get();
  if (!key || !certificate || signer == nullptr || issuer == nullptr ||
      !describe(certificate.get(), name, purpose) || X509_set_pubkey(certificate.get(), key.get()) != 1 ||
      X509_set_issuer_name(certificate.get(), X509_get_subject_name(issuer)) != 1 ||
      X509_sign(certificate.get(), signer, EVP_sha256()) == 0) {
    return fail(ErrorCode::unavailable, "OpenSSL could not make a certificate");
  }
  return Identity{written_by([&](BIO* out) { PEM_write_bio_X509(out, certificate.get()); }),
                  written_by([&](BIO* out) {
                    PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
                  })};
}

Result<> verify(const Identity& identity, const std::string& authority) {
  const Key key = key_in(identity.key);
  const Certificate certificate = certificate_in(identity.certificate);
  const Certificate issuer = certificate_in(authority);
  if (!key || !certificate || !issuer)
    return fail(ErrorCode::bad_request, "a key or certificate in it is damaged");
  if (X509_check_private_key(certificate.get(), key.get()) != 1)
    return fail(ErrorCode::bad_request, "its key is not that of its certificate");
  if (X509_verify(certificate.get(), X509_get0_pubkey(issuer.get())) != 1)
    return fail(ErrorCode::bad_request, "its certificate is not signed by its cluster");
  return {};
}

}  // namespace offstage::tls
