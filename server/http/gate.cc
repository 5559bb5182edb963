#include "server/http/gate.h"

#include <absl/strings/ascii.h>
#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>

#include "games/rules/input_error.h"

namespace dealproof {
namespace {

constexpr size_t kLongestShownName = 300;

// "[::1]" of "[::1]:8080".
std::string WithoutPort(const std::string& host) {
  const size_t last = host.find_last_not_of("0123456789");
  return last != std::string::npos && host[last] == ':' ? host.substr(0, last) : host;
}

bool IsAddress(const std::string& name) {
  in6_addr unused;
  if (!name.starts_with('[')) return inet_pton(AF_INET, name.c_str(), &unused) == 1;
  return name.ends_with(']') &&
         inet_pton(AF_INET6, name.substr(1, name.size() - 2).c_str(), &unused) == 1;
}

bool IsLoopbackName(const std::string& name) {
  return name == "localhost" || name == "[::1]" || (name.starts_with("127.") && IsAddress(name));
}

// "cards.example:8080" of "http://cards.example:8080". Empty without a scheme.
std::string HostOf(const std::string& origin) {
  const size_t scheme_end = origin.find("://");
  return scheme_end == std::string::npos || scheme_end == 0 ? "" : origin.substr(scheme_end + 3);
}

// As a browser writes it.
std::string PlainOrigin(std::string_view given) {
  const std::string origin = absl::AsciiStrToLower(std::string(given));
  const bool usual_port = (origin.starts_with("http:") && origin.ends_with(":80")) ||
                          (origin.starts_with("https:") && origin.ends_with(":443"));
  return usual_port ? WithoutPort(origin) : origin;
}

std::string HostHeader(const HttpHead& head) {
  return absl::AsciiStrToLower(std::string(head.Header("host")));
}

}  // namespace

std::string FaultOfOrigin(const std::string& origin) {
  const std::string host = HostOf(origin);
  if (origin == "*" || (!host.empty() && host.find_first_of("/*?#@ ") == std::string::npos))
    return "";
  return Quoted(origin) + " is not an origin: give SCHEME://HOST[:PORT] with no path, or * for all";
}

Gate::Gate(std::vector<std::string> allowed_origins, bool on_loopback)
    : allowed_origins_(std::move(allowed_origins)), on_loopback_(on_loopback) {
  for (std::string& origin : allowed_origins_) origin = PlainOrigin(origin);
}

std::string Gate::FaultOfHost(const HttpHead& head) const {
  const std::string name = WithoutPort(HostHeader(head));
  // A proxy on this machine may pass on the name that its own clients use.
  const auto names_it = [&](const std::string& origin) {
    return origin != "*" && WithoutPort(HostOf(origin)) == name;
  };
  if (!on_loopback_ || IsLoopbackName(name) || std::ranges::any_of(allowed_origins_, names_it)) {
    return "";
  }
  return fmt::format(
      "this server is on loopback, and does not answer to the Host {}; use 127.0.0.1 or localhost, "
      "or name the site in --http-allow-origin",
      Quoted(name));
}

std::string Gate::FaultOfCaller(const HttpHead& head) const {
  if (!head.headers.contains("origin")) return "";
  const std::string origin = PlainOrigin(head.Header("origin"));
  const std::string host = HostHeader(head);
  const std::string name = WithoutPort(host);
  const bool own =
      origin == PlainOrigin("https://" + host) ||
      (origin == PlainOrigin("http://" + host) && (name == "localhost" || IsAddress(name)));
  if (own || Allows(origin)) return "";
  return fmt::format("pages of {} may not call this server unless --http-allow-origin names them",
                     Printable(origin, kLongestShownName));
}

HttpHeaders Gate::CorsHeaders(const HttpHead& head) const {
  const std::string origin(head.Header("origin"));
  if (origin.empty() || !Allows(PlainOrigin(origin))) return {};
  HttpHeaders headers = {{"Access-Control-Allow-Origin", origin},
                         {"Access-Control-Expose-Headers", "Retry-After, X-Request-Id"},
                         {"Vary", "Origin"}};
  if (head.method != "OPTIONS") return headers;
  headers["Access-Control-Allow-Methods"] = "POST";
  headers["Access-Control-Allow-Headers"] =
      "Content-Type, Connect-Protocol-Version, Connect-Timeout-Ms, X-Request-Id, X-User-Agent";
  headers["Access-Control-Allow-Private-Network"] = "true";
  headers["Access-Control-Max-Age"] = "7200";
  return headers;
}

bool Gate::Allows(const std::string& origin) const {
  return std::ranges::any_of(allowed_origins_, [&](const std::string& allowed) {
    return allowed == "*" || allowed == origin;
  });
}

}  // namespace dealproof
