// solve --certificate and verify --certificate, run as a user runs them.

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/process.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;

MATCHER_P2(EndsSaying, code, text, "") {
  *result_listener << arg.code << '\n' << arg.out << arg.err;
  return arg.code == code && (arg.out + arg.err).find(text) != std::string::npos;
}

TEST(CertificateCommands, WriteAndCheckInProcessAndOnAServer) {
  const ServerProcess server;
  for (const std::string& where : {std::string(), " --server " + server.address()}) {
    for (const std::string deal : {"--preset golf --deal 1", "--preset golf --deal 3 --engine sat",
                                   "--preset the-game --deal 1 --hand 3"}) {
      const ScratchFolder folder;
      const std::string verify = "dealproof verify " + deal.substr(0, deal.find(" --engine"));
      EXPECT_THAT(Shell(folder, fmt::format("dealproof solve --certificate c {}{}", deal, where)),
                  EndsSaying(1, "Verdict: unwinnable"));
      EXPECT_THAT(folder.Names(), ElementsAre("c"));
      EXPECT_THAT(Shell(folder, verify + " --certificate c"),
                  EndsSaying(0, "proves that the deal is unwinnable"));
      EXPECT_THAT(Shell(folder, "head -c -1 c | " + verify + " --certificate -"),
                  EndsSaying(1, "cut short"));
    }
  }
}

TEST(CertificateCommands, WorkInAPipe) {
  const ScratchFolder folder;
  EXPECT_THAT(Shell(folder,
                    "dealproof solve --preset golf --deal 3 --certificate - | "
                    "dealproof verify --preset golf --deal 3 --certificate -"),
              EndsSaying(0, "proves that the deal is unwinnable"));
}

TEST(CertificateCommands, SayWhyOneProvesNothing) {
  const ScratchFolder folder;
  Shell(folder, "dealproof solve --preset golf --deal 1 --certificate c");
  const auto verify = [&](const std::string& flags) {
    return Shell(folder, "dealproof verify --certificate c " + flags);
  };
  EXPECT_THAT(verify("--preset golf --deal 1 --json"), EndsSaying(0, "OUTCOME_LOSS_PROVED"));
  EXPECT_THAT(verify("--preset golf --deal 2"), EndsSaying(1, "for another deal or other rules"));
  EXPECT_THAT(verify("--preset golf --deal 1 --wrap --json"),
              AllOf(EndsSaying(1, "OUTCOME_LOSS_NOT_PROVED"), EndsSaying(1, "\"reason\"")));
  EXPECT_THAT(verify("--preset the-game --deal 1"),
              EndsSaying(1, "not a certificate for The Game"));
  EXPECT_THAT(verify("--preset golf --deal 1 --moves c"), EndsSaying(2, "do not go together"));
  EXPECT_THAT(Shell(folder, "dealproof verify --preset golf --deal 1 --certificate none"),
              EndsSaying(2, "none: cannot read"));
  EXPECT_THAT(Shell(folder, "dealproof solve --preset golf --deal 1 --certificate c --best"),
              EndsSaying(2, "do not go together"));
}

TEST(CertificateCommands, SayWhyNothingWasWritten) {
  const ScratchFolder folder;
  const std::string path = folder.Write("c", "precious");
  for (const std::string flag : {"--certificate", "--proof"}) {
    const auto solve = [&](const std::string& flags) {
      return Shell(folder, fmt::format("dealproof solve {} c {}", flag, flags));
    };
    EXPECT_THAT(solve("--preset golf --deal 2"), EndsSaying(0, "written: only a loss has one"));
    EXPECT_THAT(
        solve("--preset the-game --deal 1 --hand 5 --time-limit 0.001"),
        EndsSaying(3, "written: the deal is undecided, because the time limit was reached"));
    EXPECT_THAT(
        solve("--preset the-game --deal 1 --hand 3 --work-limit 1"),
        EndsSaying(3, "written: the deal is undecided, because the work limit was reached"));
  }
  const ServerProcess server({"--max-proof-mib=1"});
  EXPECT_THAT(Shell(folder,
                    "dealproof solve --preset the-game --deal 2 --hand 4 --engine search "
                    "--certificate c --server " +
                        server.address()),
              EndsSaying(1, "the loss is proved, but then the limit on a certificate's size"));
  EXPECT_THAT(folder.Names(), ElementsAre("c"));
  EXPECT_EQ(ReadWhole(path), "precious");
}

}  // namespace
}  // namespace dealproof::testing
