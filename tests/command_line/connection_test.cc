// The client against servers that restart, move or refuse.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <csignal>
#include <thread>

#include "client/service.h"
#include "tests/support/process.h"

namespace dealproof::testing {
namespace {

using ::testing::HasSubstr;

class RollingRestart : public ::testing::Test {
 protected:
  RollingRestart() {
    for (auto& server : servers_) {
      server = std::make_unique<ServerProcess>(Arguments{"--threads=1"});
      addresses_.push_back(server->address());
    }
  }

  // Each server goes twice, and the next goes as soon as its successor has had a call.
  void ExpectNoCallToFail(const std::string& address) {
    Service service({.server = address});
    const auto call_steadily = [&](const std::stop_token& stop) {
      v1::SolveRequest request;
      request.mutable_instance()->set_preset("golf");
      request.mutable_instance()->set_deal("2");
      while (!stop.stop_requested()) {
        grpc::ClientContext context;
        v1::SolveResponse response;
        const grpc::Status status = service.stub().Solve(&context, request, &response);
        ASSERT_TRUE(status.ok()) << status.error_code() << ' ' << status.error_message();
        ASSERT_EQ(response.result().verdict(), v1::VERDICT_WINNABLE);
      }
    };
    const std::array callers = {std::jthread(call_steadily), std::jthread(call_steadily),
                                std::jthread(call_steadily), std::jthread(call_steadily)};
    const auto has_calls = [](const ServerProcess& server) {
      return Eventually(
          [&] { return HasFailure() || server.ErrSoFar().find("Solve") != std::string::npos; });
    };
    ASSERT_TRUE(has_calls(*servers_[0]));
    for (const int turn : {0, 1, 0, 1}) {
      servers_[turn]->Signal(SIGTERM);
      EXPECT_EQ(servers_[turn]->Wait().code, 0);
      servers_[turn] =
          std::make_unique<ServerProcess>(Arguments{"--listen=" + addresses_[turn], "--threads=1"});
      ASSERT_TRUE(has_calls(*servers_[turn]));
    }
  }

  std::array<std::unique_ptr<ServerProcess>, 2> servers_;
  std::vector<std::string> addresses_;
};

TEST_F(RollingRestart, FailsNoCallOfAClientThatListsTheServers) {
  ExpectNoCallToFail(addresses_[0] + ',' + addresses_[1]);
}

TEST_F(RollingRestart, FailsNoCallBehindHaproxy) {
  const HaproxyProcess haproxy(addresses_);
  ExpectNoCallToFail(haproxy.address());
}

TEST(Connection, ASurveyFollowsANameToItsNewAddress) {
  const ScratchFolder folder;
  // With an address of each family in the file, no name server is asked.
  const auto name_means = [&](const std::string& host) {
    return folder.Write("hosts", host + " replicas.test\n::ffff:" + host + " replicas.test\n");
  };
  const Arguments with_own_hosts = {"unshare",
                                    "--map-root-user",
                                    "--mount",
                                    "sh",
                                    "-c",
                                    R"(mount --bind "$0" /etc/hosts && exec "$@")",
                                    name_means("127.0.0.1")};
  if (Process(Joined(with_own_hosts, {"true"})).Wait().code != 0) {
    GTEST_SKIP() << "a name that moves: unshare --mount is not permitted";
  }
  const ServerProcess old_replica({"--threads=1"});
  const std::string port = old_replica.address().substr(old_replica.address().find(':'));
  const ServerProcess new_replica({"--listen=127.0.0.2" + port, "--threads=1"});
  Process survey(Joined(with_own_hosts, {Program("dealproof"), "survey", "--preset=golf",
                                         "--deals=1..3000", "--server=replicas.test" + port}));
  ASSERT_TRUE(
      Eventually([&] { return old_replica.ErrSoFar().find("Survey") != std::string::npos; }));
  name_means("127.0.0.2");
  old_replica.Signal(SIGKILL);
  const Ended ended = survey.Wait();
  EXPECT_EQ(ended.code, 0) << ended.err;
  EXPECT_THAT(new_replica.ErrSoFar(), HasSubstr("Survey"));
}

TEST(Connection, AKeyThatIsNotTheCertificatesIsNamed) {
  const ScratchFolder folder;
  const ServerProcess server;
  ASSERT_EQ(Shell(folder, R"(for name in a b; do
        openssl req -x509 -newkey ed25519 -nodes -subj /CN=$name -keyout $name.key -out $name.pem
      done && openssl pkey -in a.key -aes128 -passout pass:secret -out locked.key)")
                .code,
            0);
  for (const std::string key : {"b.key", "locked.key", "a.pem"}) {
    const Ended ended = Shell(folder, "dealproof health --tls-cert a.pem --tls-key " + key +
                                          " --server " + server.address());
    EXPECT_EQ(ended.code, 2);
    EXPECT_THAT(ended.err, HasSubstr(key + ": is not the unencrypted key of the certificate in a"));
  }
}

TEST(Connection, ADamagedAuthorityIsNamed) {
  const ScratchFolder folder;
  const ServerProcess server;
  const Ended ended = Shell(folder,
                            "echo '-----BEGIN CERTIFICATE-----' > ca.pem; "
                            "dealproof health --tls-ca ca.pem --server " +
                                server.address());
  EXPECT_EQ(ended.code, 2);
  EXPECT_THAT(ended.err, HasSubstr("ca.pem: holds no certificate"));
}

TEST(Connection, ARefusalNamesTheFlagOrTheFileAndNotTheField) {
  const ScratchFolder folder;
  const ServerProcess server({"--max-time-limit=70", "--max-request-mib=1"});
  Shell(folder, "dealproof deal --preset the-game --deal 1 > hand; : > play; seq 300000 > model");
  const std::string remote = " --server " + server.address();
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"solve hand --time-limit 99" + remote, "dealproof: --time-limit: "},
      {"solve hand --encoding nonesuch" + remote, "dealproof: --encoding: unknown encoding"},
      {"decode hand --model model" + remote, "past the server's size limit"},
      {"solve play", "dealproof: play: "},
      {"solve hand --moves hand", "dealproof: hand: is also an input"},
      {"convert hand | dealproof solve - --play 9", "dealproof: standard input: --play: the play"}};
  for (const auto& [line, cause] : cases) {
    const Ended ended = Shell(folder, "dealproof " + line);
    EXPECT_EQ(ended.code, 2) << line;
    EXPECT_THAT(ended.err, HasSubstr(cause));
  }
}

}  // namespace
}  // namespace dealproof::testing
