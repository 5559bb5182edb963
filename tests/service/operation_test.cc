// Starting, stopping, logs, metrics and TLS.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <nlohmann/json.hpp>
#include <sstream>

#include "tests/support/requests.h"

namespace dealproof::testing {
namespace {

using ::testing::HasSubstr;

TEST(Operation, APortInUseOrABadSettingIsAnError) {
  const ServerProcess first;
  const std::string server = Program("dealproof-server");
  const Ended second = Process({server, "--listen", first.address()}).Wait();
  EXPECT_EQ(second.code, 4);
  EXPECT_THAT(second.err, HasSubstr("in use"));
  EXPECT_EQ(
      Process({server, "--listen=127.0.0.1:0", "--metrics-listen", first.address()}).Wait().code,
      4);
  EXPECT_EQ(Process({server, "--threads=-1"}).Wait().code, 2);
  EXPECT_EQ(Process({"env", "DEALPROOF_MAX_CARDS=lots", server}).Wait().code, 2);
}

TEST(Operation, FlagsOverrideTheEnvironment) {
  const ServerProcess server({"--max-piles=7"},
                             {"env", "DEALPROOF_MAX_PILES=5", "DEALPROOF_THREADS=3"});
  const v1::Limits limits = Ask(server, &Stub::Describe, v1::DescribeRequest()).response.limits();
  EXPECT_EQ(limits.piles(), 7);
  EXPECT_EQ(limits.threads(), 3);
}

TEST(Operation, SigtermLetsOpenCallsEndAndThenExits) {
  ServerProcess server({"--drain-seconds=600", kWithMetrics});
  EXPECT_TRUE(server.Healthy("dealproof.v1.DealproofService"));
  EXPECT_EQ(Dealproof({"health", "--server", server.address()}).code, 0);
  OpenSolve open(server, EndlessRequest());
  ASSERT_TRUE(server.AwaitLoad(1, 0));
  server.Signal(SIGTERM);
  ASSERT_TRUE(Eventually([&] { return server.ErrSoFar().find("draining") != std::string::npos; }));
  // GOAWAY takes the server out of its clients' rotation, while the open call goes on.
  EXPECT_TRUE(Eventually([&] { return server.channel()->GetState(false) != GRPC_CHANNEL_READY; }));
  EXPECT_FALSE(server.Healthy());
  EXPECT_EQ(Ask(server, &Stub::Solve, DealRequest("golf", 1)).code(), grpc::UNAVAILABLE);
  EXPECT_TRUE(server.AwaitLoad(1, 0));
  open.Cancel();
  EXPECT_EQ(server.Wait().code, 0);
}

TEST(Operation, EachRequestIsOneLogLineAndIsCounted) {
  const ServerProcess server({"--log-format=json", kWithMetrics});
  const std::string forged = R"(a","code":"OK)";
  grpc::ClientContext context;
  context.AddMetadata("x-request-id", forged);
  v1::SolveResponse unused;
  EXPECT_FALSE(server.stub().Solve(&context, DealRequest("\"}\n{%s♠", 1), &unused).ok());
  EXPECT_EQ(VerdictOf(server, DealRequest("golf", 2)), v1::VERDICT_WINNABLE);

  ASSERT_TRUE(Eventually([&] { return server.ErrSoFar().find("winnable") != std::string::npos; }));
  std::vector<nlohmann::json> requests;
  std::istringstream lines(server.ErrSoFar());
  for (std::string line; std::getline(lines, line);) {
    const nlohmann::json entry = nlohmann::json::parse(line);
    if (entry["event"] == "request") requests.push_back(entry);
  }
  ASSERT_EQ(requests.size(), 2U);
  EXPECT_TRUE(requests[0]["id"] == forged && requests[0]["code"] == "INVALID_ARGUMENT");
  EXPECT_THAT(requests[0]["error"].get<std::string>(), HasSubstr("♠"));
  EXPECT_TRUE(requests[1]["verdict"] == "winnable");
  EXPECT_EQ(server.Metric(R"(dealproof_verdicts_total{engine="search",verdict="winnable"})"), 1);
  EXPECT_EQ(server.Metric(R"(dealproof_request_seconds_count{method="Solve"})"), 2);
}

TEST(Operation, MutualTlsRefusesBadCertificates) {
  const ScratchFolder keys;
  const auto pem = [&](const std::string& name) { return keys.Path(name + ".pem"); };
  const auto key = [&](const std::string& name) { return keys.Path(name + ".key"); };
  for (const std::string name : {"server", "client", "stranger"}) {
    ASSERT_EQ(
        Process({"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
                 "-nodes", "-days", "2", "-subj", "/CN=" + name, "-addext",
                 "subjectAltName=IP:127.0.0.1", "-keyout", key(name), "-out", pem(name)})
            .Wait()
            .code,
        0);
  }
  const auto as = [&](const std::string& name) {
    return Arguments{"--tls-cert", pem(name), "--tls-key", key(name)};
  };
  const Ended mismatched = Process({Program("dealproof-server"), "--listen=127.0.0.1:0",
                                    "--tls-cert", pem("server"), "--tls-key", key("client")})
                               .Wait();
  EXPECT_EQ(mismatched.code, 4);
  EXPECT_THAT(mismatched.err, HasSubstr("is not the key of"));
  const ServerProcess server(Joined(as("server"), {"--tls-client-ca", pem("client")}));
  const Arguments solve = {Program("dealproof"), "solve",    "--preset=golf",
                           "--deal=2",           "--server", server.address()};
  const Arguments trusting = Joined(solve, {"--tls-ca", pem("server")});
  Process plaintext(solve);
  Process nameless(trusting);
  Process stranger(Joined(trusting, as("stranger")));
  Process distrustful(Joined(Joined(solve, {"--tls-ca", pem("stranger")}), as("client")));
  Process misnamed(Joined(Joined(trusting, {"--tls-server-name=other"}), as("client")));
  EXPECT_EQ(Process(Joined(trusting, as("client"))).Wait().code, 0);
  for (Process* refused : {&plaintext, &nameless, &stranger, &distrustful, &misnamed}) {
    EXPECT_EQ(refused->Wait().code, 4);
  }
}

}  // namespace
}  // namespace dealproof::testing
