// The commands on one deal, run as a user runs them.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>

#include "tests/support/process.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

Ended OnDeal(const std::string& command, const std::string& preset, int deal,
             const Arguments& more = {}) {
  return Dealproof(Joined({command, "--preset", preset, "--deal", std::to_string(deal)}, more));
}

TEST(CommandLine, SolvesAndVerifiesInProcessAndOnAServer) {
  const ScratchFolder folder;
  const ServerProcess server;
  for (const Arguments& where : {Arguments(), Arguments{"--server", server.address()}}) {
    for (const std::string preset : {"golf", "the-game"}) {
      const Arguments flags = Joined(where, {"--moves", folder.Path("moves.csv")});
      const Ended solved = OnDeal("solve", preset, 2, Joined(flags, {"--engine=sat"}));
      EXPECT_EQ(solved.code, 0) << solved.err;
      EXPECT_THAT(solved.out, AllOf(HasSubstr("Rules:"), HasSubstr("Verdict: winnable"),
                                    HasSubstr("sat, encoding ")));
      EXPECT_EQ(OnDeal("verify", preset, 2, flags).code, 0);
      const Ended wrong = OnDeal("verify", preset, 3, flags);
      EXPECT_EQ(wrong.code, 1);
      EXPECT_THAT(wrong.out, HasSubstr("illegal at move 1 (line 2)"));
    }
  }
}

TEST(CommandLine, AnswersWriteFilesAndErrorsLeaveThemAlone) {
  const ScratchFolder folder;
  const std::string moves = folder.Write("moves.csv", "precious");
  EXPECT_EQ(OnDeal("solve", "golf", 1, {"--moves", moves, "--encoding=nonesuch"}).code, 2);
  EXPECT_EQ(
      OnDeal("solve", "golf", 2, {"--moves", moves, "--html", folder.Path("no/page.html")}).code,
      2);
  Process interrupted({Program("dealproof"), "solve", "--preset=the-game", "--deal=1", "--hand=5",
                       "--encoding=time-indexed", "--moves", moves});
  ASSERT_TRUE(Eventually([&] { return folder.Names().size() == 2; }));
  interrupted.Signal(SIGINT);
  EXPECT_EQ(interrupted.Wait().code, 128 + SIGINT);
  EXPECT_THAT(folder.Names(), ElementsAre("moves.csv"));
  EXPECT_EQ(ReadWhole(moves), "precious");

  EXPECT_EQ(OnDeal("solve", "golf", 1, {"--moves", moves}).code, 1);
  EXPECT_EQ(ReadWhole(moves), "card,from\n");
  EXPECT_EQ(OnDeal("solve", "the-game", 1, {"--moves", moves, "--work-limit=1"}).code, 3);
  EXPECT_EQ(ReadWhole(moves), "turn,card,pile,player\n");
  const std::string board = folder.Write("board.txt", OnDeal("deal", "golf", 2).out);
  EXPECT_THAT(Dealproof({"solve", board, "--moves", board}).err, HasSubstr("is also an input"));
}

TEST(CommandLine, BadInputNamesTheCause) {
  const ScratchFolder folder;
  const std::string twice = folder.Write("twice.txt", "Talon: 7H\nFoundations: 2S\n3S 7H\n");
  const std::vector<std::pair<Arguments, std::string>> cases = {
      {{"slove"}, "did you mean 'solve'?"},
      {{"solve", "--prest", "golf"}, "did you mean '--preset'?"},
      {{"solve"}, "give a FILE"},
      {{"solve", "--deal=1"}, "needs a preset"},
      {{"solve", "--preset=golf", "--deal=1", "--encoding=sucessor"},
       "dealproof: --encoding: unknown encoding of Golf 'sucessor'; did you mean 'successor'?"},
      {{"solve", "--preset=golf", "--deal=1", "--hand=3"},
       "dealproof: rules of The Game do not apply"},
      {{"survey", "--preset=the-game", "--deals=1", "--endgame-minimum=3"},
       "dealproof: --endgame-minimum: must"},
      {{"solve", "--preset=the-game", "--deal=1", "--players=3", "--max-players=2"},
       "dealproof: --players: must be from 1 to 2"},
      {{"solve", "hand"}, "dealproof: hand: cannot read"},
      {{"solve", "--preset=golf", "--deal=1", "--time-limit=soon"}, "--time-limit: 'soon'"},
      {{"solve", "--preset=golf", "--deal=1", "--server=nowhere"}, "is not HOST:PORT"},
      {{"solve", "--preset=the-game", "--deal=1", "--play=9"},
       "dealproof: --play: the play number 9 is above the hand size"},
      {{"solve", folder.Path("absent")}, "absent: cannot read"},
      {{"solve", twice}, "twice.txt: line 3: 7H appears twice"},
      {{"convert", SourceFile("examples/transition-graphs.json"), "--to=board"}, "board"}};
  for (const auto& [arguments, cause] : cases) {
    const Ended ended = Dealproof(arguments);
    EXPECT_EQ(ended.code, 2) << cause;
    EXPECT_THAT(ended.err, HasSubstr(cause));
    EXPECT_EQ(ended.out, "");
  }
}

TEST(CommandLine, EveryExampleIsWinnableAndSurvivesConversion) {
  const ScratchFolder folder;
  int examples = 0;
  for (const auto& entry : std::filesystem::directory_iterator(SourceFile("examples"))) {
    if (entry.is_directory()) continue;
    ++examples;
    const Arguments preset =
        entry.path().stem() == "tripeaks" ? Arguments{"--preset=tripeaks"} : Arguments();
    const std::string json =
        folder.Write("deal", Dealproof(Joined({"convert", entry.path()}, preset)).out);
    const Arguments moves = {"--moves", folder.Path("moves.csv")};
    EXPECT_EQ(Dealproof(Joined({"solve", json}, moves)).code, 0) << entry.path();
    EXPECT_EQ(Dealproof(Joined(Joined({"verify", entry.path()}, preset), moves)).code, 0);
  }
  EXPECT_GE(examples, 6);
}

// The files in tests/data/stored were written by version 1.0, and never change.
TEST(CommandLine, StoredFilesStillOpen) {
  const auto stored = [](const std::string& name) -> std::string {
    return SourceFile("tests/data/stored/" + name);
  };
  for (const std::string game : {"tripeaks", "the-game"}) {
    EXPECT_EQ(
        Dealproof({"verify", stored(game + ".json"), "--moves", stored(game + "-moves.csv")}).code,
        0);
  }
  EXPECT_EQ(Dealproof({"verify", "--preset=tripeaks", "--deal=45678901234567890123", "--moves",
                       stored("tripeaks-moves.csv")})
                .code,
            0);
  const ScratchFolder folder;
  const std::string survey = folder.Write("survey.csv", ReadWhole(stored("survey.csv")));
  EXPECT_EQ(Dealproof({"survey", "--preset=golf", "--draw=when-stuck", "--deals=1..5", "--csv",
                       survey, "--resume"})
                .code,
            0);
  EXPECT_THAT(ReadWhole(survey), StartsWith(ReadWhole(stored("survey.csv")) + "4,"));
}

TEST(CommandLine, OutsideSolversModelsDecode) {
  const ScratchFolder folder;
  for (const std::string solver : {"cadical", "cryptominisat5"}) {
    for (const std::string example : {"golf.txt", "small-game.txt", "transition-graphs.json"}) {
      const std::string deal = SourceFile("examples/" + example);
      const std::string cnf = folder.Write("deal.cnf", Dealproof({"encode", deal}).out);
      const std::string model = folder.Write("model", Process({solver, cnf}).Wait().out);
      const Ended decoded = Dealproof({"decode", deal, "--model", model});
      EXPECT_EQ(decoded.code, 0) << solver << ' ' << example << ' ' << decoded.err;
      EXPECT_EQ(OnDeal("decode", "golf", 1, {"--model", model}).code, 2);
    }
  }
}

TEST(CommandLine, OnlyALossHasAProof) {
  const ScratchFolder folder;
  EXPECT_EQ(OnDeal("solve", "golf", 2, {"--proof", folder.Path("proof")}).code, 0);
  EXPECT_THAT(folder.Names(), ElementsAre());
  EXPECT_EQ(OnDeal("solve", "golf", 1, {"--proof", folder.Path("proof")}).code, 1);
  EXPECT_THAT(folder.Names(), ElementsAre("proof", "proof.cnf"));
  EXPECT_THAT(Process({"cadical", "-q", folder.Path("proof.cnf")}).Wait().out,
              HasSubstr("s UNSATISFIABLE"));
}

TEST(CommandLine, HintsJudgeEachMoveAndFindTheLosingOne) {
  const ScratchFolder folder;
  const std::string deal =
      folder.Write("deal.txt", "Hand: 2\nPlay: 1\nPiles: up\nJump: 0\nDeck: 1 3 2 4\n");
  const auto hint = [&](const std::string& rows) {
    const std::string played = folder.Write("played.csv", "turn,card,pile\n" + rows);
    return Dealproof({"hint", deal, "--played", played, "--csv", folder.Path("hints.csv")});
  };
  EXPECT_THAT(hint("1,1,1\n").out, HasSubstr("Hint:    end the turn"));
  EXPECT_EQ(ReadWhole(folder.Path("hints.csv")),
            "turn,card,pile,player,verdict\n1,3,1,1,unwinnable\n1,end,,1,winnable\n");
  EXPECT_THAT(hint("1,1,1\n1,end,\n").out, HasSubstr("Hint:    2 on pile 1"));
  const Ended lost = hint("1,1,1\n2,3,1\n");
  EXPECT_EQ(lost.code, 1);
  EXPECT_THAT(lost.out, HasSubstr("at move 2 (3 on pile 1); 2 on pile 1 would have won"));
  EXPECT_THAT(hint("1,1,1\n1,2,1\n").err, HasSubstr("played.csv: line 3: move 2 is illegal"));
}

TEST(CommandLine, TheBestLineOfALostDealReplaysToItsScore) {
  const ScratchFolder folder;
  const Arguments moves = {"--moves", folder.Path("moves.csv")};
  const Ended best = OnDeal("solve", "black-hole", 1, Joined(moves, {"--best"}));
  EXPECT_EQ(best.code, 1);
  EXPECT_THAT(best.out, HasSubstr("48 cards left; proved optimal"));
  EXPECT_THAT(OnDeal("verify", "black-hole", 1, moves).out, HasSubstr("48 cards left"));
}

TEST(CommandLine, ListsWinnableDealsAndEndsQuietlyOnAClosedPipe) {
  const Arguments list = {"deal", "--preset=golf", "--winnable", "--from=3", "--count=2"};
  EXPECT_EQ(Dealproof(list).out, "4\n5\n");
  EXPECT_THAT(Dealproof(Joined(list, {"--with-moves", "--csv=-"})).out,
              StartsWith("deal,verdict,moves\n4,winnable,"));
  const Ended rare =
      Dealproof({"deal", "--preset=the-game", "--hand=2", "--winnable", "--patience=5"});
  EXPECT_EQ(rare.code, 3);
  EXPECT_THAT(rare.err, HasSubstr("gave up at deal 5"));
  const Ended piped =
      Process({"sh", "-c", "\"$0\" deal --preset golf --winnable --count 9999999 | head -n 1",
               Program("dealproof")})
          .Wait();
  EXPECT_EQ(piped.out + piped.err, "2\n");
}

TEST(CommandLine, EveryCommandsHelpHasAnExample) {
  EXPECT_THAT(Dealproof({"--version"}).out, HasSubstr("CaDiCaL"));
  for (const std::string command :
       {"solve", "verify", "hint", "deal", "survey", "merge", "convert", "encode", "decode",
        "reduce", "compare", "describe", "health"}) {
    const std::string help = Dealproof({command, "--help"}).out;
    EXPECT_THAT(help.substr(help.find("Examples:")), HasSubstr("dealproof " + command + ' '));
    EXPECT_EQ(Dealproof({"help", command}).out, help);
  }
}

}  // namespace
}  // namespace dealproof::testing
