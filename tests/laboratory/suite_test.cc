#include <filesystem>
#include <set>

#include "tests/laboratory/fixture.h"

namespace dealproof::testing {
namespace {

class Suites : public Laboratory {
 protected:
  void ExpectItsCommandMakesItAgain(const std::string& name) const {
    const std::string cnf = File(name);
    const std::string lead = "c command ";
    ASSERT_THAT(cnf, StartsWith(lead));
    const std::string command = cnf.substr(lead.size(), cnf.find('\n') - lead.size());
    const Ended again = Bash(command);
    EXPECT_TRUE(again.out == cnf) << command << '\n' << again.err;
  }

  // Checks each CNF of the folder "s" against its command and its row.
  void CheckSuite(const std::string& arguments) const {
    std::filesystem::remove_all(Path("s"));
    ASSERT_EQ(Dealproof("encode --suite s " + arguments), 0) << File("err");
    const std::vector<Row> rows = Rows("s/answers.csv");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(Path("s")), {}), rows.size() + 1);
    for (const Row& row : rows) {
      const std::string name = "s/" + row.at("file");
      SCOPED_TRACE(name);
      ExpectItsCommandMakesItAgain(name);
      EXPECT_THAT(File(name),
                  HasSubstr("\np cnf " + row.at("variables") + ' ' + row.at("clauses")));
      const int code = Process({"cadical", "-q", "-n", Path(name)}).Wait().code;
      EXPECT_EQ(row.at("answer"), code == 10 ? "satisfiable" : "unsatisfiable");
    }
  }
};

TEST_F(Suites, NumberedDealsGetEveryEncodingAndTheirAnswers) {
  CheckSuite("--preset golf --no-wrap --draw when-stuck --rows 4 --deals 1,3 --sizes 5");
  const std::vector<std::string> encodings = Cells("s/answers.csv", {"encoding"});
  EXPECT_GT(std::set(encodings.begin(), encodings.end()).size(), 1);

  CheckSuite("--preset golf --deals 1..2 --encodings successor:product:no-symmetry");
  EXPECT_THAT(Cells("s/answers.csv", {"file", "answer", "rests_on", "verdict"}),
              ElementsAre("golf-deal-1.successor.product.no-symmetry.cnf|unsatisfiable|search|"
                          "unwinnable",
                          "golf-deal-2.successor.product.no-symmetry.cnf|satisfiable|replayed-win|"
                          "winnable"));
  EXPECT_THAT(File("out"), HasSubstr("2 CNFs: 1 satisfiable, 1 unsatisfiable, 0 unknown"));

  ASSERT_EQ(Dealproof("encode --suite hard --preset golf --deal 2 --encoding successor "
                      "--work-limit 1"),
            0);
  EXPECT_THAT(Cells("hard/answers.csv", {"answer", "rests_on", "verdict"}),
              ElementsAre("unknown||undecided"));
}

TEST_F(Suites, ARestrictedEncodingsAnswerIsNotTheDeals) {
  // The only win is 4 3 2 1, whose last jump lands two below its first.
  Write("it's a deal", "Hand: 1\nPlay: 1\nPiles: up\nJump: 1\nDeck: 4 3 2 1\n");
  CheckSuite("it*deal --encodings holding,time-indexed");
  EXPECT_THAT(Cells("s/answers.csv", {"kind", "answer", "rests_on", "verdict"}),
              ElementsAre("restricted|unsatisfiable|sat|winnable",
                          "complete|satisfiable|replayed-win|winnable"));
  CheckSuite(
      "--preset the-game --cards 2..21 --hand 3 --piles up,down --deals 1..4 "
      "--encoding holding");
}

TEST_F(Suites, FamiliesHavePlantedAnswersAndRefusalsAreLeftOut) {
  CheckSuite(
      "--family hamiltonian-path:6 --family swap-or-not:3 --degree 3 --deals 2 "
      "--encodings successor,holding");
  EXPECT_THAT(Cells("s/answers.csv", {"family", "rests_on", "verdict"}),
              ElementsAre("hamiltonian-path --degree 3|planted|winnable",
                          "hamiltonian-path --degree 3|planted|unwinnable",
                          "swap-or-not|planted|winnable", "swap-or-not|planted|unwinnable"));
  EXPECT_THAT(File("err"), HasSubstr("holding refused swap-or-not --random 3 --seed 2"));
}

TEST_F(Suites, FilesOfOneNameAndListsOfDealsGetFilesOfTheirOwn) {
  const std::string decks = "2 3 4 5\n5 4 3 2\n3 5 2 4\n";
  Write("decks", decks);
  ASSERT_EQ(Bash("mkdir more && cp decks more").code, 0);
  const std::string rules = " --preset the-game --hand 2 --piles up --encoding time-indexed";
  CheckSuite("decks more/decks" + rules);
  EXPECT_EQ(Rows("s/answers.csv").size(), 6);
  CheckSuite("- --deals 3 < decks" + rules);
  EXPECT_THAT(Cells("s/answers.csv", {"instance"}), ElementsAre("standard input, deal 3"));
}

TEST_F(Suites, ASingleCnfGivesItsCommandToo) {
  const std::string example = SourceFile("examples/golf.txt");
  for (const std::string& arguments :
       {std::string("--preset golf --deal 2 --wrap --at-most-one commander --symmetry-breaking"),
        example + " --dead-king --max-cards 60", "- --wrap < " + example,
        "<(cat " + SourceFile("examples/transition-graphs.json").string() + ")"}) {
    ASSERT_EQ(Dealproof("encode --output deal.cnf " + arguments), 0) << File("err");
    ExpectItsCommandMakesItAgain("deal.cnf");
  }
}

TEST_F(Suites, BadInputIsRefusedAndNothingIsReplaced) {
  const std::string golf = "encode --preset golf --deals 1..2 ";
  ExpectBadInput(golf, "several instances need --suite FOLDER");
  ExpectBadInput(golf + "--encodings all", "--encodings: needs --suite");
  ExpectBadInput(golf + "--suite s --encodings search", "search is a way to solve");
  ExpectBadInput(golf + "--suite s --output x", "takes no --output");
  EXPECT_FALSE(std::filesystem::exists(Path("s")));
  ExpectBadInput(golf + "--suite .", "is not empty");
  ExpectBadInput(golf + "--suite out", "cannot make the folder");
  ExpectBadInput("encode --family swap-or-not:3 --encoding holding --suite s",
                 "no CNF was written");
}

}  // namespace
}  // namespace dealproof::testing
