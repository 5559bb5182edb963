// The way to the service: a server in this process, or the ones named by --server.
#pragma once

#include <grpcpp/channel.h>
#include <grpcpp/client_context.h>
#include <grpcpp/support/channel_arguments.h>

#include <memory>
#include <string>

#include "client/command.h"
#include "client/status.h"
#include "dealproof/v1/dealproof.grpc.pb.h"
#include "games/rules/limits.h"

namespace dealproof {

class Server;

struct ServiceFlags {
  // --server, the TLS flags, and the in-process service's --memory-limit.
  void Declare(Flags& flags);
  // --threads.
  void DeclareThreads(Flags& flags, const std::string& help);

  std::string server;
  bool tls = false;
  std::string tls_ca;
  std::string tls_cert;
  std::string tls_key;
  std::string tls_server_name;
  int memory_mib = 0;  // For both of these, 0 is the default.
  int threads = 0;
  bool sat_workers = true;
};

class Service {
 public:
  using Stub = v1::DealproofService::Stub;

  // `limits` are the in-process service's. Throws ServiceError if no server answers within 5 s.
  explicit Service(const ServiceFlags& flags, const InstanceLimits& limits = {});
  ~Service();

  Stub& stub() { return *stub_; }
  const std::shared_ptr<grpc::Channel>& channel() const { return channel_; }
  // How many addresses --server stands for; 0 in this process.
  int addresses() const { return addresses_; }

  // As in Call(&Stub::Solve, request). Both throw as Check does.
  template <typename Request, typename Response>
  Response Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
                const Request& request) {
    grpc::ClientContext context;
    Response response;
    Check((stub().*method)(&context, request, &response), request);
    return response;
  }

  template <typename Request, typename Response, typename Take>
  void Stream(std::unique_ptr<grpc::ClientReader<Response>> (Stub::*method)(grpc::ClientContext*,
                                                                            const Request&),
              const Request& request, const Take& take) {
    grpc::ClientContext context;
    const auto reader = (stub().*method)(&context, request);
    try {
      for (Response response; reader->Read(&response);) take(response);
    } catch (...) {
      context.TryCancel();
      throw;
    }
    Check(reader->Finish(), request);
  }

  // ThrowIfFailed, which also knows a request that is past the server's size limit for bad input.
  void Check(const grpc::Status& status, const google::protobuf::Message& request);

 private:
  void Connect(const ServiceFlags& flags, grpc::ChannelArguments& arguments);

  std::unique_ptr<Server> in_process_;
  std::shared_ptr<grpc::Channel> channel_;
  std::unique_ptr<Stub> stub_;
  int addresses_ = 0;
};

}  // namespace dealproof
