#include "server/tls.h"

#include <grpcpp/security/server_credentials.h>
#include <openssl/pem.h>
#include <openssl/x509.h>

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace dealproof {
namespace {

// Null if the text holds none. An encrypted key is not read, and nobody is asked for its password.
template <typename Object>
std::shared_ptr<Object> FromPem(const std::string& pem,
                                Object* (*read)(BIO*, Object**, pem_password_cb*, void*),
                                void (*release)(Object*)) {
  const std::shared_ptr<BIO> text(BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())),
                                  BIO_free);
  return {read(text.get(), nullptr, [](char*, int, int, void*) { return 0; }, nullptr), release};
}

std::string ReadPem(const std::string& path) {
  const std::ifstream file(path);
  std::ostringstream text;
  text << file.rdbuf();
  if (!file) throw std::runtime_error("cannot read " + path);
  if (text.view().find("-----BEGIN") == std::string::npos) {
    throw std::runtime_error(path + " is not a PEM file");
  }
  return text.str();
}

}  // namespace

bool KeyMatchesCertificate(const std::string& key_pem, const std::string& certificate_pem) {
  const auto key = FromPem(key_pem, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  const auto certificate = FromPem(certificate_pem, PEM_read_bio_X509, X509_free);
  return key && certificate && X509_check_private_key(certificate.get(), key.get()) == 1;
}

bool HoldsCertificate(const std::string& pem) {
  return FromPem(pem, PEM_read_bio_X509_AUX, X509_free) != nullptr;
}

TlsTexts ReadTls(const ServerSettings& settings) {
  if (settings.tls_cert.empty()) return {};
  TlsTexts tls = {ReadPem(settings.tls_key), ReadPem(settings.tls_cert)};
  if (!KeyMatchesCertificate(tls.key, tls.certificate)) {
    throw std::runtime_error(settings.tls_key + " is not the key of " + settings.tls_cert);
  }
  if (settings.tls_client_ca.empty()) return tls;
  tls.client_ca = ReadPem(settings.tls_client_ca);
  if (!HoldsCertificate(tls.client_ca)) {
    throw std::runtime_error(settings.tls_client_ca + " holds no certificate");
  }
  return tls;
}

std::shared_ptr<grpc::ServerCredentials> CredentialsFor(const ServerSettings& settings) {
  const TlsTexts tls = ReadTls(settings);
  if (tls.certificate.empty()) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({tls.key, tls.certificate});
  if (!tls.client_ca.empty()) {
    options.pem_root_certs = tls.client_ca;
    options.client_certificate_request = GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY;
  }
  return grpc::SslServerCredentials(options);
}

}  // namespace dealproof
