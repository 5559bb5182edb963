// The checker of certificates, which prove a loss as a play order proves a win. Like the replay
// checker, it reads the rules and the cards as the user stated them, and calls no code of the
// engines. docs/certificates.md has the format, and certificate_layers.h the idea.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "games/rules/instance.h"

namespace dealproof {

// The next bytes of a certificate, valid until the next call. Empty at the end.
using CertificateSource = std::function<std::string_view()>;

struct CheckLimits {
  size_t memory = size_t{1} << 30;  // Bytes of positions held at one time.
  // Called about once a millisecond. It stops the check by throwing.
  std::function<void()> poll = [] {};
};

struct CertificateCheck {
  bool proves_loss = false;
  std::string reason;  // If it does not.
};

// Any bytes may be offered: none prove the loss of a deal that can be won. Throws InputError,
// naming "certificate", if the check needs more memory than it may have.
CertificateCheck CheckCertificate(const Instance& instance, const CertificateSource& source,
                                  const CheckLimits& limits = {});
CertificateCheck CheckCertificate(const Instance& instance, std::string_view whole,
                                  const CheckLimits& limits = {});

}  // namespace dealproof
