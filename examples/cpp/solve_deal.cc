// Solves a Golf deal on a server:  solve_deal 127.0.0.1:50051 2

#include <dealproof/v1/dealproof.grpc.pb.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include <chrono>
#include <iostream>

int main(int argc, char** argv) {
  namespace v1 = dealproof::v1;
  if (argc != 3) {
    std::cerr << "usage: solve_deal HOST:PORT DEAL\n";
    return 2;
  }
  const auto service = v1::DealproofService::NewStub(
      grpc::CreateChannel(argv[1], grpc::InsecureChannelCredentials()));

  v1::SolveRequest request;
  request.mutable_instance()->set_preset("golf");
  request.mutable_instance()->set_deal(argv[2]);
  grpc::ClientContext context;
  context.set_deadline(std::chrono::system_clock::now() + std::chrono::seconds(10));
  v1::SolveResponse response;
  const grpc::Status status = service->Solve(&context, request, &response);
  if (!status.ok()) {
    std::cerr << status.error_message() << '\n';
    return 1;
  }

  std::cout << v1::Verdict_Name(response.result().verdict()) << '\n';
  for (const v1::GolfMove& move : response.result().play_order().golf()) {
    std::cout << move.card() << " from "
              << (move.place() == 0 ? "the stock" : "column " + std::to_string(move.place()))
              << '\n';
  }
}
