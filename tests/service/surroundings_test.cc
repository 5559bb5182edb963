// The server among stalled readers, idle callers, scarce descriptors and restarts.

#include <gmock/gmock.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>
#include <gtest/gtest.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>

#include "tests/support/requests.h"

namespace dealproof::testing {
namespace {

using ::testing::HasSubstr;

struct OpenBatch {
  explicit OpenBatch(const ServerProcess& server) : stream(server.stub().SolveBatch(&context)) {}
  ~OpenBatch() { context.TryCancel(); }

  void Write(const v1::SolveRequest& request) const {
    v1::SolveBatchRequest item;
    *item.mutable_instance() = request.instance();
    *item.mutable_options() = request.options();
    stream->Write(item);
  }

  // Reads what is left.
  grpc::Status End() const {
    for (v1::SolveBatchResponse response; stream->Read(&response);) {
      EXPECT_NE(response.result().verdict(), v1::VERDICT_UNDECIDED);
    }
    return stream->Finish();
  }

  grpc::ClientContext context;
  std::unique_ptr<grpc::ClientReaderWriter<v1::SolveBatchRequest, v1::SolveBatchResponse>> stream;
};

int ConnectTo(const ServerProcess& server) {
  const int port = std::stoi(server.address().substr(server.address().find(':') + 1));
  const sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  const int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  EXPECT_EQ(connect(connection, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
  return connection;
}

TEST(Surroundings, ConnectionsPastTheHardLimitAreTurnedAwayAndServingGoesOn) {
  const ServerProcess server({kWithMetrics}, {"prlimit", "--nofile=40:160"});
  std::vector<int> connections;
  connections.reserve(300);
  for (int i = 0; i < 60; ++i) connections.push_back(ConnectTo(server));
  EXPECT_EQ(VerdictOf(server, DealRequest("golf", 2)), v1::VERDICT_WINNABLE);
  EXPECT_EQ(server.Metric("dealproof_refused_connections_total"), 0);
  for (int i = 0; i < 240; ++i) connections.push_back(ConnectTo(server));
  EXPECT_TRUE(
      Eventually([&] { return server.Metric("dealproof_refused_connections_total") > 150; }));
  // This needs descriptors of its own.
  const auto prove = Parsed<v1::ProveRequest>(R"(instance { preset: "golf" deal: "1" })");
  EXPECT_TRUE(Ask(server, &Stub::Prove, prove).status.ok());
  for (const int connection : connections) close(connection);
  EXPECT_EQ(Dealproof({"health", "--server", server.address()}).code, 0);
}

// A reset would discard the end of an answer that the peer has not read yet.
TEST(Surroundings, APeerThatWritesAfterTheServerHasClosedIsNotReset) {
  const ServerProcess server;
  const int connection = ConnectTo(server);
  const auto send_a_byte = [&] { return send(connection, "?", 1, MSG_NOSIGNAL); };
  ASSERT_EQ(send_a_byte(), 1);  // It is not HTTP/2, so the server closes.
  char byte = 0;
  while (recv(connection, &byte, 1, 0) > 0) continue;
  for (int i = 0; i < 3; ++i) EXPECT_EQ(send_a_byte(), 1);
  EXPECT_TRUE(Eventually([&] { return send_a_byte() < 0; })) << "but it is not held for ever";
  close(connection);
}

TEST(Surroundings, ALogThatNobodyReadsBlocksNeitherCallsNorTheEnd) {
  // The first line goes to the test, and the rest into a pipe that stays open.
  ServerProcess server(
      {kWithMetrics},
      {"bash", "-c", R"(exec "$@" 2> >(head -n 1 >&2; exec tail -f --pid=$$ /dev/null))", "-"});
  const v1::SolveRequest request = DealRequest("none", 1);
  EXPECT_TRUE(Eventually([&] {
    for (int i = 0; i < 1000; ++i) {
      EXPECT_EQ(Ask(server, &Stub::Solve, request).code(), grpc::INVALID_ARGUMENT);
    }
    return server.Metric("dealproof_dropped_log_lines_total") > 0;
  }));
  EXPECT_EQ(VerdictOf(server, DealRequest("golf", 2)), v1::VERDICT_WINNABLE);
  server.Signal(SIGTERM);
  EXPECT_EQ(server.Wait().code, 0);
}

TEST(Surroundings, AnIdleBatchIsClosedAndABusyOneIsNot) {
  const ServerProcess server({"--idle-stream-seconds=1", kWithMetrics});
  const OpenBatch busy(server);
  busy.Write(EndlessRequest());
  const OpenBatch idle(server);
  const grpc::Status status = idle.End();
  EXPECT_EQ(status.error_code(), grpc::DEADLINE_EXCEEDED);
  EXPECT_THAT(status.error_details(), HasSubstr("STREAM_IDLE"));
  EXPECT_EQ(server.Metric("dealproof_open_streams"), 1);
}

TEST(Surroundings, StreamsThatWaitForTheirCallersMakeRoom) {
  const ServerProcess server({"--max-streams=2", "--idle-stream-seconds=600", kWithMetrics});
  const auto open_streams_reach_two = [&] {
    return Eventually([&] { return server.Metric("dealproof_open_streams") == 2; });
  };
  const OpenBatch busy(server);
  busy.Write(EndlessRequest());
  const auto deals = [&] {
    return Ask(server, &Stub::Deal, Parsed<v1::DealRequest>(R"(instance { preset: "golf" })"))
        .status.ok();
  };

  const OpenBatch idle(server);
  ASSERT_TRUE(open_streams_reach_two());
  EXPECT_TRUE(Eventually(deals));
  EXPECT_THAT(idle.End().error_details(), HasSubstr("STREAM_IDLE"));

  grpc::ClientContext context;
  const auto unread = server.stub().Deal(
      &context, Parsed<v1::DealRequest>(R"(instance { preset: "golf" } count: 100000000)"));
  ASSERT_TRUE(open_streams_reach_two());
  EXPECT_TRUE(Eventually(deals));
  EXPECT_TRUE(server.AwaitLoad(1, 0));
  context.TryCancel();
}

TEST(Surroundings, TheEndOfTheDrainSendsEveryKindOfCallElsewhere) {
  ServerProcess server({"--threads=3", "--drain-seconds=0.1", kWithMetrics});
  OpenSolve solve(server, EndlessRequest());
  const OpenBatch idle(server);
  const OpenBatch busy(server);
  busy.Write(EndlessRequest());
  v1::ProveRequest prove;
  *prove.mutable_instance() = EndlessRequest().instance();
  auto proving = std::async(std::launch::async, [&] { return Ask(server, &Stub::Prove, prove); });
  ASSERT_TRUE(server.AwaitLoad(3, 0));
  ASSERT_TRUE(Eventually([&] { return server.Metric("dealproof_open_streams") == 3; }));
  server.Signal(SIGTERM);
  EXPECT_EQ(solve.Wait().code(), grpc::UNAVAILABLE);
  EXPECT_EQ(idle.End().error_code(), grpc::UNAVAILABLE);
  EXPECT_EQ(busy.End().error_code(), grpc::UNAVAILABLE);
  EXPECT_EQ(proving.get().code(), grpc::UNAVAILABLE);
  EXPECT_EQ(server.Wait().code, 0);
}

TEST(Surroundings, AnOldConnectionIsRenewedAndItsCallsGoOn) {
  const ServerProcess server({"--connection-seconds=0.3"});
  const OpenBatch batch(server);
  batch.Write(DealRequest("golf", 2));
  EXPECT_TRUE(Eventually([&] { return server.channel()->GetState(false) == GRPC_CHANNEL_IDLE; }));
  batch.Write(DealRequest("golf", 3));
  batch.stream->WritesDone();
  EXPECT_TRUE(batch.End().ok());
  EXPECT_EQ(VerdictOf(server, DealRequest("golf", 2)), v1::VERDICT_WINNABLE);
}

TEST(Surroundings, AClientMayPingWhileIdle) {
  const ServerProcess server;
  grpc::ChannelArguments pinging;
  pinging.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 700);
  pinging.SetInt(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  pinging.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  const auto channel =
      grpc::CreateCustomChannel(server.address(), grpc::InsecureChannelCredentials(), pinging);
  const auto in = [](int seconds) {
    return std::chrono::system_clock::now() + std::chrono::seconds(seconds);
  };
  ASSERT_TRUE(channel->WaitForConnected(in(60)));
  EXPECT_FALSE(channel->WaitForStateChange(GRPC_CHANNEL_READY, in(4)));
}

TEST(Surroundings, AMissingTemporaryFolderIsNamed) {
  const ServerProcess server({}, {"env", "TMPDIR=/no/such/folder"});
  const std::string instance = R"(instance { preset: "golf" deal: "1" })";
  for (const grpc::Status& status :
       {Ask(server, &Stub::Prove, Parsed<v1::ProveRequest>(instance)).status,
        Ask(server, &Stub::Encode, Parsed<v1::EncodeRequest>(instance)).status}) {
    EXPECT_EQ(status.error_code(), grpc::RESOURCE_EXHAUSTED);
    EXPECT_THAT(status.error_message(), HasSubstr("/no/such/folder"));
  }
}

TEST(Surroundings, CadicalsVariablesChangeNothing) {
  const ScratchFolder folder;
  const ServerProcess server({}, {"env", "CADICAL_API_TRACE=" + folder.Path("trace")});
  v1::SolveRequest request = DealRequest("golf", 2);
  request.mutable_options()->set_engine(v1::ENGINE_SAT);
  EXPECT_EQ(VerdictOf(server, request), v1::VERDICT_WINNABLE);
  EXPECT_TRUE(folder.Names().empty());
}

TEST(Surroundings, ListensOnAUnixSocket) {
  const ScratchFolder folder;
  const std::string address = "unix:" + folder.Path("socket");
  Process server({Program("dealproof-server"), "--listen", address});
  const auto stub = v1::DealproofService::NewStub(
      grpc::CreateChannel(address, grpc::InsecureChannelCredentials()));
  grpc::ClientContext context;
  context.set_wait_for_ready(true);
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::minutes(1));
  v1::SolveResponse response;
  EXPECT_TRUE(stub->Solve(&context, DealRequest("golf", 2), &response).ok());
  server.Signal(SIGTERM);
  EXPECT_EQ(server.Wait().code, 0);
  EXPECT_TRUE(folder.Names().empty());
}

}  // namespace
}  // namespace dealproof::testing
