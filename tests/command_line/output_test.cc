// Outputs that are not plain new files: redirections, links, pipes, and files that are in use.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "tests/support/process.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Output : public ::testing::Test {
 protected:
  Ended Solve(const std::string& rest) const { return Shell(folder_, solve_ + rest); }
  Ended Survey(const std::string& rest) const { return Shell(folder_, survey_ + rest); }
  std::string Moves() const {
    const ScratchFolder plain;
    return Shell(plain, solve_ + "--moves m >/dev/null && cat m").out;
  }
  std::string Rows() const { return Survey("--csv -").out; }
  std::string Read(const std::string& name) const { return ReadWhole(folder_.Path(name)); }

  const ScratchFolder folder_;
  const std::string solve_ = "dealproof solve --preset golf --deal 2 ";
  const std::string survey_ = "dealproof survey --preset golf --deals 1..50 ";
};

TEST_F(Output, UnderJsonAnErrorIsJsonWhereTheResultWouldGo) {
  const Ended bad_flag = Solve("--seed many --json");
  EXPECT_EQ(bad_flag.code, 2);
  EXPECT_EQ(bad_flag.out, R"({"error":{"exitCode":2,"field":"--seed","message":)"
                          R"("--seed: 'many' is not a whole number in range"}})"
                          "\n");
  EXPECT_THAT(bad_flag.err, StartsWith("dealproof: --seed: "));
  EXPECT_THAT(Solve("--json --sede 1").out, StartsWith(R"({"error":{"exitCode":2,"message":)"));
  EXPECT_THAT(Shell(folder_, R"(dealproof solve --json $'\xff"')").out,
              HasSubstr(R"(\"","message")"));
  const ServerProcess full({"--max-streams=0"});
  const Ended refused =
      Shell(folder_,
            "dealproof simulate --preset golf --deals 1 --json --csv - --server " + full.address());
  EXPECT_EQ(refused.code, 4);
  EXPECT_EQ(refused.out, "");
  EXPECT_THAT(refused.err, HasSubstr(R"({"error":{"exitCode":4,"message":)"));
  EXPECT_EQ(Solve("--seed many").out, "");
  EXPECT_EQ(Solve("--json --seed many > /dev/full").code, 2);
}

TEST_F(Output, AnInheritedDescriptorKeepsItsPlaceInItsFile) {
  const std::string rows = Rows();
  for (const std::string name : {"/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "rows"}) {
    const Ended ended = Survey("--csv " + name + " > rows");
    EXPECT_EQ(Read("rows"), rows) << name;
    EXPECT_THAT(ended.err, HasSubstr("50")) << "the summary";
  }
  const std::string moves = Moves();
  for (const std::string way : {"/dev/stderr 2>>log", "log 2>>log", "/dev/fd/7 7>>log"}) {
    folder_.Write("log", "earlier\n");
    EXPECT_EQ(Solve("--moves " + way).code, 0) << way;
    EXPECT_EQ(Read("log"), "earlier\n" + moves) << way;
  }
  EXPECT_THAT(Solve("--moves m --html /dev/fd/3 3>&-").err, HasSubstr("/dev/fd/3: cannot write"));
}

TEST_F(Output, AClosedStandardDescriptorIsNoOtherFile) {
  const Ended unheard = Solve("--moves m >&-");
  EXPECT_EQ(unheard.code, 2);
  EXPECT_THAT(unheard.err, HasSubstr("standard output: cannot write"));
  EXPECT_EQ(Read("m"), Moves());
  // This one has a note to give.
  EXPECT_EQ(Solve("--proof p --moves n 2>&- <&-").code, 0);
  EXPECT_THAT(Read("n"), ::testing::Not(HasSubstr("proof")));
  EXPECT_EQ(Shell(folder_, "dealproof solve - <&-").code, 2);
}

TEST_F(Output, AWriteThatFailsIsAnError) {
  EXPECT_EQ(Shell(folder_, "dealproof --version > /dev/full").code, 2);
  EXPECT_THAT(Survey("--csv /dev/full").err, HasSubstr("/dev/full: cannot write: No space"));
  EXPECT_THAT(Shell(folder_, "ulimit -f 1; " + solve_ + "--html page").err,
              HasSubstr("page: cannot write: File too large"));
  EXPECT_THAT(folder_.Names(), ElementsAre());
}

TEST_F(Output, OneFileTakesOneOutput) {
  Shell(folder_, "ln -s x link");
  for (const std::string flags :
       {"--moves x --html x", "--moves ./x --html link", "--proof x --moves x.cnf"}) {
    const Ended ended = Solve(flags);
    EXPECT_EQ(ended.code, 2) << flags;
    EXPECT_THAT(ended.err, HasSubstr("is given for two outputs"));
    EXPECT_THAT(folder_.Names(), ElementsAre("link"));
  }
  EXPECT_EQ(Solve("--moves /dev/null --html /dev/null").code, 0);
  EXPECT_THAT(
      Shell(folder_, "dealproof deal --preset golf --deal 2 > b; dealproof solve - --moves b < b")
          .err,
      HasSubstr("b: is also an input"));
}

TEST_F(Output, LinksAreFollowedEvenWhenTheyDangle) {
  Shell(folder_,
        "mkdir d; ln -s d/hop a; ln -s moves d/hop; ln -s d/rows b; ln -s c c; ln -s e/f g");
  EXPECT_EQ(Solve("--moves a").code, 0);
  EXPECT_EQ(Read("d/moves"), Moves());
  EXPECT_EQ(Survey("--csv b --resume").code, 0);
  EXPECT_EQ(Read("d/rows"), Rows());
  EXPECT_THAT(Solve("--moves c").err, HasSubstr("c: cannot write: Too many levels"));
  EXPECT_THAT(Solve("--moves g").err, HasSubstr("g: cannot write: No such file"));
  EXPECT_EQ(Shell(folder_, "test -L a -a -L b -a -L c -a -L g").code, 0);
}

TEST_F(Output, ASurveyGoesThroughAFifo) {
  EXPECT_EQ(Shell(folder_, "mkfifo f; cat f > rows & " + survey_ + "--csv f && wait").code, 0);
  EXPECT_EQ(Read("rows"), Rows());
  EXPECT_THAT(Survey("--csv f --resume 3<>f").err, HasSubstr("--resume: needs --csv FILE"));
}

TEST_F(Output, ASignalEndsASurveyWhoseFifoIsNotRead) {
  // Once the survey has begun to write, dd fills the pipe.
  const Ended ended = Shell(folder_, R"(mkfifo f; exec 3<>f
      dealproof survey --preset tripeaks --deals 1..99999999 --threads 1 --csv f 3>&- &
      read -r <&3; dd if=/dev/zero of=f oflag=nonblock 2> /dev/null; sleep 0.3
      kill $!; wait $!)");
  EXPECT_EQ(ended.code, 128 + SIGTERM);
}

TEST_F(Output, NothingReplacesTheFileOfARunningSurvey) {
  const std::string path = folder_.Path("rows");
  const auto expect_locked = [&] {
    for (const Ended& second :
         {Survey("--csv rows"), Survey("--csv link --resume"), Solve("--moves rows")}) {
      EXPECT_EQ(second.code, 2);
      EXPECT_THAT(second.err, HasSubstr("is locked: another survey"));
    }
  };
  Shell(folder_, "ln -s rows link");
  {
    Process no_verdict_yet({Program("dealproof"), "survey", "--preset=the-game", "--hand=5",
                            "--encoding=successor", "--deals=1", "--csv", path});
    ASSERT_TRUE(Eventually([&] { return folder_.Names().size() == 3; }));
    expect_locked();
    no_verdict_yet.Signal(SIGTERM);
    EXPECT_EQ(no_verdict_yet.Wait().code, 128 + SIGTERM);
    EXPECT_THAT(folder_.Names(), ElementsAre("link"));
  }
  Process first({Program("dealproof"), "survey", "--preset=golf", "--deals=1..99999999",
                 "--threads=1", "--csv", path});
  const std::string rows = Rows();
  ASSERT_TRUE(Eventually([&] { return std::filesystem::exists(path) && Read("rows") > rows; }));
  expect_locked();
  first.Signal(SIGKILL);
  first.Wait();
  EXPECT_THAT(Read("rows"), StartsWith(rows));
  EXPECT_EQ(Survey("--csv rows").code, 0);
}

}  // namespace
}  // namespace dealproof::testing
