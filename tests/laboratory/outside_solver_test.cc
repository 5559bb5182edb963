// Golf's deal 1 is lost, and its deal 2 is won.
#include <fmt/format.h>

#include <csignal>
#include <filesystem>

#include "client/laboratory/shell_words.h"
#include "games/rules/input_error.h"
#include "tests/laboratory/fixture.h"

namespace dealproof::testing {
namespace {

class OutsideSolvers : public Laboratory {
 protected:
  // Writes a solver that is a shell script, and returns its flag.
  std::string Fake(const std::string& name, const std::string& script) const {
    Write(name, "#!/bin/sh\ncase $* in *--version) echo fake 1.2; exit;; esac\n" + script + '\n');
    std::filesystem::permissions(Path(name), std::filesystem::perms::owner_all);
    return fmt::format(" --solver {0}=./{0}", name);
  }

  int Compare(const std::string& arguments) const {
    return Dealproof("compare --preset golf --encodings successor --csv runs.csv " + arguments);
  }

  void ExpectGone(const std::string& pid_file) const {
    const pid_t pid = std::stoi(File(pid_file));
    EXPECT_TRUE(Eventually([&] { return !IsRunning(pid); }));
  }

  void TearDown() override { EXPECT_THAT(temporary().Names(), IsEmpty()); }
};

TEST(ShellWords, QuotesGroupWordsAndNothingIsExpanded) {
  EXPECT_THAT(SplitCommand(R"( a  'b c'"d \" \e" f\ g '' $HOME;* '\')"),
              ElementsAre("a", R"(b cd " \e)", "f g", "", "$HOME;*", "\\"));
  EXPECT_THROW(SplitCommand("a 'b"), InputError);
  const std::vector<std::string> words = {"printf", "<%s>", "it's", "", "$x *", "two\nlines"};
  EXPECT_THAT(JoinCommand(words), Not(HasSubstr("\n")));
  EXPECT_EQ(Process({"bash", "-c", JoinCommand(words)}).Wait().out, "<it's><><$x *><two\nlines>");
}

TEST_F(OutsideSolvers, DebiansSolversWinByReplayAndOnlyClaimLosses) {
  ASSERT_EQ(Compare("--deals 1,2 --solver m=minisat --solver c=cadical --solver cms=cryptominisat5 "
                    "--solver 'quiet=minisat -verb=0 {cnf} {result}'"),
            0)
      << File("err");
  EXPECT_THAT(Cells("runs.csv", {"method", "verdict", "limit", "claim"}),
              ElementsAre("successor|unwinnable||", "successor@m|undecided|no-model|unwinnable",
                          "successor@c|undecided|no-model|unwinnable",
                          "successor@cms|undecided|no-model|unwinnable",
                          "successor@quiet|undecided|no-model|unwinnable", "successor|winnable||",
                          "successor@m|winnable||", "successor@c|winnable||",
                          "successor@cms|winnable||", "successor@quiet|winnable||"));
  EXPECT_THAT(File("out"), ContainsRegex("decided +won +lost +claimed +faults"));
  EXPECT_THAT(File("out"), ContainsRegex("\nsuccessor@m +1/2 +1 +0 +1 +0 "));
  EXPECT_THAT(Rows("runs.csv")[3]["solver"], StartsWith("CryptoMiniSat version 5."));
  const std::string sum = Bash("sha256sum $(which minisat)").out.substr(0, 16);
  EXPECT_THAT(Rows("runs.csv")[1]["solver"], HasSubstr("(SHA-256 " + sum + ")"));
}

TEST_F(OutsideSolvers, UnsatisfiableIsNoClaimOnARestrictedEncoding) {
  ASSERT_EQ(
      Dealproof("compare --preset the-game --cards 2..21 --deals 1 --encodings search,holding "
                "--csv runs.csv" +
                Fake("no", "echo s UNSATISFIABLE; exit 20")),
      0);
  EXPECT_THAT(Cells("runs.csv", {"verdict", "limit", "claim"}),
              ElementsAre("winnable||", "winnable||", "undecided|restricted-encoding|"));
}

TEST_F(OutsideSolvers, AFaultIsTheSolversOwnAndTheRunsGoOn) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"echo s UNSATISFIABLE; exit 20", "it says unsatisfiable, but successor (seed 0) has a win"},
      {"echo s SATISFIABLE; echo v -1 0", "its model is bad: it does not satisfy clause"},
      {"echo s SATISFIABLE; echo v one 0", "'one' is not a literal"},
      {"echo s SATISFIABLE", "gave no 'v' lines"},
      {"echo SATISFIABLE", "gave no 'v' lines"},
      {"echo s UNSATISFIABLE; cadical \"$1\"", "it gave both answers"},
      {"echo s UNSATISFIABLE; exit 1", "but ended with exit code 1"},
      {"echo s UNSATISFIABLE; kill -SEGV $$", "ended by signal 11"},
      {"echo 'no such flag' >&2; exit 1", "exit code 1 and no answer; it said: no such flag"}};
  std::string solvers = Fake("modest", "echo s UNKNOWN");
  for (size_t i = 0; i < faults.size(); ++i)
    solvers += Fake(fmt::format("f{}", i), faults[i].first);
  EXPECT_EQ(Compare("--deals 2" + solvers), 4);
  EXPECT_THAT(File("err"), HasSubstr("an outside solver was at fault in 9 runs: f0, f1,"));
  EXPECT_THAT(File("err"), Not(HasSubstr("DISAGREEMENT")));
  EXPECT_THAT(File("out"), HasSubstr("successor@f0 is at FAULT on golf, deal 2: it says unsat"));
  EXPECT_THAT(File("out"), ContainsRegex("\nsuccessor@f0 +0/1 +0 +0 +0 +1 .* undecided +120 s\n"));
  std::vector<Row> rows = Rows("runs.csv");
  ASSERT_EQ(rows.size(), 2 + faults.size());
  EXPECT_EQ(rows[1]["limit"], "no-model");
  for (size_t i = 0; i < faults.size(); ++i) {
    EXPECT_EQ(rows[2 + i]["verdict"] + ' ' + rows[2 + i]["limit"], "undecided fault");
    EXPECT_THAT(rows[2 + i]["reason"], HasSubstr(faults[i].second));
  }
}

TEST_F(OutsideSolvers, ASavedClaimIsRefutedByAWinInAnotherFile) {
  ASSERT_EQ(Compare("--deals 2 --time-limit 9"), 0);
  std::string row = File("runs.csv");
  row.replace(row.find("successor,0,winnable,"), 21, "successor@x,0,undecided,no-model");
  row.replace(row.find(",,,golf,"), 8, ",unwinnable,,golf,");
  row.replace(row.find(",,9,"), 4, ",x,9,");
  Write("claim.csv", row);
  EXPECT_EQ(Dealproof("compare --report claim.csv"), 0);
  EXPECT_THAT(File("out"), ContainsRegex("\nsuccessor@x +0/1 +0 +0 +1 +0 "));
  EXPECT_EQ(Dealproof("compare --report claim.csv --report runs.csv"), 4);
  EXPECT_THAT(File("out"), HasSubstr("successor@x is at FAULT on golf, deal 2"));
}

TEST_F(OutsideSolvers, TheCommandIsSplitIntoWordsWithNoShell) {
  Fake("an echo", R"(printf '<%s>' "$@" >> words; head -n 1 "${1#in=}" > header; echo s UNKNOWN)");
  ASSERT_EQ(
      Compare(R"(--deals 1 --seed 7 --solver 'e="./an echo" in={cnf} {seed} "a b" $PWD; >x')"), 0);
  EXPECT_THAT(File("words"), ContainsRegex(R"(^<in=/.*\.cnf><7><a b><\$PWD;><>x>$)"));
  EXPECT_THAT(File("header"), StartsWith("c command dealproof encode --deal 1 --preset golf"));
  EXPECT_THAT(Rows("runs.csv")[1]["solver"], StartsWith("fake 1.2 ("));
}

TEST_F(OutsideSolvers, ALimitEndsTheWholeProcessGroup) {
  const std::string sleeper = Fake("sleeper", "sleep 600 & echo $! > child; wait");
  ASSERT_EQ(Compare("--deals 1 --time-limit 1" + sleeper), 0);
  EXPECT_EQ(Cells("runs.csv", {"limit", "solve_seconds"})[1], "time|1.000000");
  ExpectGone("child");

  ASSERT_EQ(Compare("--deals 1 --time-limit 0.2 --cpu-time" + Fake("busy", "yes > /dev/null")), 0);
  EXPECT_EQ(Cells("runs.csv", {"limit", "clock"})[1], "time|cpu");

  // tail keeps all of a line that never ends.
  const std::string greedy = Fake("greedy", "tail /dev/zero & echo $! > child; wait");
  ASSERT_EQ(Compare("--deals 1 --memory-limit 64" + greedy), 0);
  EXPECT_EQ(Cells("runs.csv", {"limit", "memory_limit"})[1], "memory|64");
  ExpectGone("child");

  EXPECT_EQ(Compare("--deals 1 --memory-limit 64" + Fake("talker", "yes c")), 4);
  EXPECT_THAT(File("err"), HasSubstr("it printed more than the memory limit"));

  ASSERT_EQ(Compare("--deals 1" + Fake("leaver", "sleep 600 & echo $! > child; echo UNSAT")), 0);
  ExpectGone("child");
}

TEST_F(OutsideSolvers, CtrlCEndsTheSolverAndKeepsTheRowsSoFar) {
  const std::string compare =
      "compare --preset golf --deals 1,2 --encodings successor --csv runs.csv" +
      Fake("s",
           "[ -e child ] && exec cadical \"$1\"\nsleep 600 & echo $! > new; mv new child; wait");
  Process running({"sh", "-c", R"(cd "$1" && TMPDIR=$2 exec "$0" )" + compare, Program("dealproof"),
                   Path(""), temporary().Path("")});
  ASSERT_TRUE(Eventually([&] { return std::filesystem::exists(Path("child")); }));
  EXPECT_THAT(Cells("runs.csv", {"method"}), ElementsAre("successor"));
  running.Signal(SIGINT);
  const Ended ended = running.Wait();
  EXPECT_EQ(ended.code, 128 + SIGINT);
  EXPECT_THAT(ended.err, HasSubstr("runs.csv holds 1 run; add --resume"));
  ExpectGone("child");

  const std::string before = File("runs.csv");
  ASSERT_EQ(Dealproof(compare + " --resume"), 0);
  EXPECT_THAT(File("runs.csv"), StartsWith(before));
  EXPECT_THAT(Cells("runs.csv", {"verdict"}),
              ElementsAre("unwinnable", "undecided", "winnable", "winnable"));
  Fake("s", "exec cadical -q \"$1\"");
  ExpectBadInput(compare + " --resume", "cannot resume: line 3 has the solver 'fake 1.2 (SHA-256");
}

TEST_F(OutsideSolvers, BadDefinitionsStopTheComparisonBeforeAnyRun) {
  const std::string golf = "compare --preset golf --deals 1 --csv runs.csv ";
  ExpectBadInput(golf + "--solver k=no-such-solver", "--solver: k: there is no program 'no-such");
  ExpectBadInput(golf + "--solver k=./out", "'./out' is not an executable file");
  ExpectBadInput(golf + "--solver cadical", "is not NAME=COMMAND");
  ExpectBadInput(golf + "--solver k=", "k has no command");
  ExpectBadInput(golf + "--solver \"k=cadical '-q\"", "a quote is never closed");
  ExpectBadInput(golf + "--solver k=cadical --solver k=minisat", "two solvers are named k");
  ExpectBadInput(golf + "--solver k=cadical --encodings search", "names only engines");
  ExpectBadInput(golf + "--solver k=cadical --work-limit 5", "cannot bind an outside solver");
  const std::string flag = Fake("text", "");
  Write("text", "touch was-run\n");
  ExpectBadInput(golf + flag, "'./text' does not start");
  EXPECT_FALSE(std::filesystem::exists(Path("runs.csv")));
}

}  // namespace
}  // namespace dealproof::testing
