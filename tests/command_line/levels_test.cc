// Layouts and generate, run as a user runs them.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "tests/support/process.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

std::string LayoutFlag(const std::string& name) {
  return "--layout=" + SourceFile("examples/layouts/" + name).string();
}

TEST(GenerateCommand, WritesTheSameFilesOnAnyThreadsAndOnAServer) {
  const ScratchFolder folder;
  const ServerProcess server;
  const Arguments generate = {"generate",  LayoutFlag("twin-towers.json"), "--stock=16",
                              "--count=3", "--win-rate=0.8..0.4",          "--games=200"};
  const Ended local = Dealproof(Joined(generate, {"--threads=1", "--out", folder.Path("a")}));
  ASSERT_EQ(local.code, 0) << local.err;
  EXPECT_THAT(local.out, HasSubstr("by good, in 200 fresh games"));
  Dealproof(Joined(generate, {"--server", server.address(), "--out", folder.Path("b/c")}));
  EXPECT_EQ(Shell(folder, "diff -r a b/c").code, 0);
  EXPECT_THAT(ReadWhole(folder.Path("a/levels.csv")),
              ContainsRegex("^file,target,win_rate,low,high\nlevel-1.json,0.8000,0.[0-9,.]*\n"
                            "level-2.json,0.6000,.*\nlevel-3.json,0.4000,.*\n$"));
  EXPECT_EQ(Shell(folder, "dealproof verify a/level-3.json --moves a/level-3.csv").code, 0);
  EXPECT_THAT(ReadWhole(folder.Path("a/levels.html")),
              AllOf(HasSubstr("<svg"), HasSubstr("Level 3")));
}

TEST(GenerateCommand, KeepsFinishedLevelsAfterAnInterrupt) {
  const ScratchFolder folder;
  Process run({Program("dealproof"), "generate", "--preset=tripeaks", "--win-rate=0.5",
               "--games=100", "--count=100000", "--out", folder.Path("out")});
  ASSERT_TRUE(Eventually([&] { return std::filesystem::exists(folder.Path("out/level-3.csv")); }));
  run.Signal(SIGINT);
  const Ended interrupted = run.Wait();
  EXPECT_EQ(interrupted.code, 128 + SIGINT);
  const auto kept = std::ranges::count(ReadWhole(folder.Path("out/levels.csv")), '\n') - 1;
  EXPECT_THAT(interrupted.err, HasSubstr("holds the first " + std::to_string(kept)));
  EXPECT_EQ(std::stoi(Shell(folder, "ls -A out | wc -l").out), 2 * kept + 2);
  EXPECT_THAT(ReadWhole(folder.Path("out/levels.html")),
              HasSubstr("Level " + std::to_string(kept)));
}

TEST(GenerateCommand, SaysWhatIsOutOfReachOrWrong) {
  const ScratchFolder folder;
  folder.Write("one.txt", ": ?? ?? ??\n");
  folder.Write("bad.txt", ": ??\n: ?? 7Z\n");
  const auto generate = [&](const std::string& flags) {
    return Shell(folder, "dealproof generate --out out --games 50 " + flags);
  };
  const Ended missed = generate("--layout one.txt --stock 0 --win-rate 0.5");
  EXPECT_EQ(missed.code, 0);
  EXPECT_THAT(missed.err, HasSubstr("out of reach; for 0.500, at level 1, the nearest was 1.000"));
  EXPECT_THAT(generate("--layout bad.txt --win-rate 0.5").err, HasSubstr("bad.txt: line 2: '7Z'"));
  EXPECT_THAT(generate("--layout none.txt --win-rate 0.5").err, HasSubstr("none.txt: cannot read"));
  EXPECT_THAT(generate("--preset golf --win-rate 60").err, HasSubstr("write 0.6 for 60%"));
  EXPECT_THAT(generate("--preset the-game --stock 3 --win-rate 1").err, HasSubstr("--stock: "));
}

TEST(LayoutFlag, DealsTheSameCardsForEveryCommand) {
  const ScratchFolder folder;
  const Arguments shape = {LayoutFlag("diamond.json"), "--stock=20"};
  const std::string file =
      folder.Write("5.json", Dealproof(Joined({"deal", "--deal=5"}, shape)).out);
  EXPECT_EQ(Dealproof(Joined({"convert", "--deal=5"}, shape)).out, ReadWhole(file));
  const auto left = [](const Arguments& deal) {
    const std::string out = Dealproof(Joined({"simulate", "--games=50"}, deal)).out;
    return out.substr(out.find("Games:"));
  };
  EXPECT_EQ(left(Joined({"--deal=5"}, shape)), left({file}));
  const Ended refused = Dealproof({"solve", file, "--stock=3"});
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.err, HasSubstr("--stock: applies only to deal numbers"));
}

TEST(LayoutFlag, SurveysTellLayoutsApart) {
  const ScratchFolder folder;
  const auto survey = [&](const std::string& name, const Arguments& shape) {
    return Dealproof(
        Joined({"survey", "--deals=1..3", "--resume", "--csv", folder.Path(name)}, shape));
  };
  ASSERT_EQ(survey("a.csv", {LayoutFlag("diamond.json"), "--stock=20"}).code, 0);
  // Users store this, so it never changes.
  EXPECT_THAT(ReadWhole(folder.Path("a.csv")),
              HasSubstr(",tripeaks + stock 20 + layout d21c10ee71712ea8\n"));
  EXPECT_EQ(survey("a.csv", {LayoutFlag("diamond.json"), "--stock=20"}).code, 0);
  EXPECT_EQ(survey("a.csv", {LayoutFlag("diamond.json"), "--stock=19"}).code, 2);
  EXPECT_EQ(survey("a.csv", {LayoutFlag("twin-towers.json"), "--stock=20"}).code, 2);
  EXPECT_EQ(survey("a.csv", {"--preset=tripeaks", "--stock=20"}).code, 2);
  ASSERT_EQ(survey("b.csv", {LayoutFlag("twin-towers.json"), "--stock=20"}).code, 0);
  EXPECT_EQ(Shell(folder, "dealproof merge a.csv b.csv").code, 2);
}

}  // namespace
}  // namespace dealproof::testing
