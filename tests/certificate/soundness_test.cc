// Every loss has a certificate, and no win has one.

#include <gtest/gtest.h>

#include <vector>

#include "solver/search/search.h"
#include "tests/certificate/certificates.h"
#include "tests/support/exhaustive.h"
#include "tests/support/planted.h"
#include "tests/the_game_search/deals.h"

namespace dealproof::testing {
namespace {

// Two cards of the tableau or the stock change places, or one rule changes.
GolfInstance Neighbour(Random& random, const GolfInstance& deal) {
  GolfRules rules = deal.rules();
  GolfCards cards = deal.cards();
  std::vector<Card*> places;
  for (std::vector<Card>& column : cards.columns) {
    for (Card& card : column) places.push_back(&card);
  }
  for (GolfSlot& slot : cards.slots) {
    if (slot.card) places.push_back(&*slot.card);
  }
  for (Card& card : cards.stock) places.push_back(&card);
  random.Shuffle(places);
  const int change = random.Below(8);
  if (change == 0) rules.wrap = !rules.wrap;
  if (change == 1) rules.dead_king = !rules.dead_king;
  if (change == 2) {
    rules.draw = rules.draw == DrawRule::kAnyTime ? DrawRule::kWhenStuck : DrawRule::kAnyTime;
  }
  if (change > 2) std::swap(*places.front(), *places.back());
  return {rules, cards};
}

// The same for a deal of The Game at its start.
TheGameInstance Neighbour(Random& random, const TheGameInstance& deal) {
  TheGameRules rules = deal.rules();
  std::vector<int> deck = deal.deck();
  const int change = random.Below(10);
  if (change == 0) rules.hand = std::max(rules.play, rules.hand + (random.OneIn(2) ? 1 : -1));
  if (change == 1) rules.play = random.Between(rules.endgame_minimum, rules.hand);
  if (change == 2) rules.play_rule = random.OneIn(2) ? PlayRule::kAtLeast : PlayRule::kExactly;
  if (change == 3) rules.endgame_minimum = random.Between(1, rules.play);
  if (change == 4) rules.first_player = random.Between(0, rules.players);
  if (change > 4) {
    const int first = random.Below(deal.card_count());
    std::swap(deck[first], deck[random.Below(deal.card_count())]);
  }
  return {rules, deck};
}

// Also in mid-game, where slots are empty.
GolfInstance AnyGolf(Random& random, int most_cards) {
  GolfInstance deal = RandomGolf(random, most_cards);
  if (deal.size() < 2 || !random.OneIn(4)) return deal;
  const std::vector<GolfMove> move = {{deal.card(0), deal.place(0)}};
  return deal.After(move);
}

template <typename Make>
void ExpectCertificatesOfJustTheLosses(int count, const Make& make) {
  int losses = 0;
  for (int seed = 0; seed < count; ++seed) {
    Random random(seed);
    const Instance instance = make(random);
    const Written written = WriteCertificate(instance);
    ASSERT_EQ(written.verdict, Exhaust(instance).verdict()) << seed;
    const CertificateCheck check = CheckCertificate(instance, written.bytes);
    ASSERT_EQ(check.proves_loss, written.verdict == Verdict::kUnwinnable) << seed << check.reason;
    if (check.proves_loss) {
      ++losses;
    } else {
      ASSERT_EQ(check.reason, "its layers hold a way through every card") << seed;
    }
  }
  EXPECT_GT(losses, count / 5);
  EXPECT_LT(losses, count * 4 / 5);
}

TEST(GolfCertificate, AgreesWithExhaustiveSearch) {
  ExpectCertificatesOfJustTheLosses(4000, [](Random& random) { return AnyGolf(random, 12); });
}

TEST(TheGameCertificate, AgreesWithExhaustiveSearch) {
  ExpectCertificatesOfJustTheLosses(1000, [](Random& random) {
    return random.OneIn(4) ? TightDeal(random) : RandomTheGameAtAnyPoint(random, 9);
  });
}

template <typename Make>
void ExpectForgeriesOfJustTheLosses(int count, const Make& make) {
  int wins = 0;
  for (int seed = 0; seed < count; ++seed) {
    Random random(seed);
    const Instance instance = make(random);
    const bool lost = Exhaust(instance).verdict() == Verdict::kUnwinnable;
    ASSERT_EQ(ForgerSucceeds(instance, random), lost) << seed;
    wins += lost ? 0 : 1;
  }
  EXPECT_GT(wins, count / 5);
}

TEST(GolfCertificate, CannotBeForged) {
  ExpectForgeriesOfJustTheLosses(1500, [](Random& random) { return AnyGolf(random, 8); });
}

// Random deals hardly ever show this. The 4, the 6 and the 9 can be taken with two draws or with
// five. After two, the 18 forces out the 17 that the two 16s need between them.
TEST(GolfCertificate, FewerDrawsCanLoseWhenDrawingNeedsBeingStuck) {
  const auto cards = [](std::initializer_list<int> ranks) {
    std::vector<Card> some;
    for (const int rank : ranks) some.push_back({rank, Suit::kClubs});
    return some;
  };
  const Instance deal =
      GolfInstance({.ranks = 18, .decks = 2, .draw = DrawRule::kWhenStuck},
                   {.columns = {cards({16, 16, 15}), cards({17, 9, 4}), cards({6})},
                    .foundation = Card{5, Suit::kClubs},
                    .stock = cards({7, 8, 18, 3, 8, 14})});
  ASSERT_EQ(Exhaust(deal).verdict(), Verdict::kWinnable);
  EXPECT_EQ(WriteCertificate(deal).verdict, Verdict::kWinnable);
  Random random(1);
  EXPECT_FALSE(ForgerSucceeds(deal, random));
}

TEST(TheGameCertificate, CannotBeForged) {
  ExpectForgeriesOfJustTheLosses(1000, [](Random& random) {
    // Forging takes time cubic in the positions, so this picks deals that have few.
    for (;;) {
      TheGameInstance deal = RandomTheGameAtAnyPoint(random, 8);
      if (WriteCertificate(deal).bytes.size() <= 80) return deal;
    }
  });
}

std::string Mutated(Random& random, std::string bytes) {
  const int header = static_cast<int>(Header(Game::kGolf).size());
  for (int edits = random.Between(1, 3); edits > 0; --edits) {
    const int at = random.Between(header, static_cast<int>(bytes.size()));
    const int removed = random.Below(3);
    const int added = random.Below(3);
    bytes.replace(at, removed, added, static_cast<char>(random.Below(random.OneIn(2) ? 4 : 256)));
  }
  return bytes;
}

// Offers a winnable deal the certificates of its lost neighbours, and its own layers, each whole,
// cut and altered.
template <typename Plant>
void ExpectPlantedWinsToStand(int count, const Plant& plant) {
  int lost_neighbours = 0;
  for (int seed = 0; seed < count; ++seed) {
    Random random(seed);
    const auto deal = plant(random);
    const Instance instance = deal;
    std::vector<Written> offers = {WriteCertificate(instance)};
    ASSERT_EQ(offers[0].verdict, Verdict::kWinnable) << seed;
    for (int tries = 0; tries < 4; ++tries) {
      const Instance neighbour = Neighbour(random, deal);
      const Written written = WriteCertificate(neighbour);
      if (written.verdict != Verdict::kUnwinnable) continue;
      ASSERT_TRUE(CheckCertificate(neighbour, written.bytes).proves_loss) << seed;
      offers.push_back(written);
      ++lost_neighbours;
    }
    for (const auto& [verdict, bytes] : offers) {
      ASSERT_FALSE(CheckCertificate(instance, bytes).proves_loss) << seed;
      for (int tries = 0; tries < 5; ++tries) {
        const std::string cut = bytes.substr(0, random.Below(static_cast<int>(bytes.size())));
        ASSERT_FALSE(CheckCertificate(instance, cut + Numbers({0})).proves_loss) << seed;
        ASSERT_FALSE(CheckCertificate(instance, Mutated(random, bytes)).proves_loss) << seed;
      }
    }
  }
  EXPECT_GT(lost_neighbours, count / 2);
}

TEST(GolfCertificate, NoneRefutesAPlantedWin) {
  ExpectPlantedWinsToStand(200, [](Random& random) {
    // On both sides of 64 and 128 cards.
    const int cards = random.OneIn(2) ? random.Between(5, 20) : random.Between(60, 135);
    return PlantGolf(random, {.cards = cards,
                              .ranks = random.Between(5, 40),
                              .stock = random.Between(0, 6),
                              .width = random.Between(1, cards > 20 ? 2 : 5),
                              .draw = random.OneIn(3) ? DrawRule::kWhenStuck : DrawRule::kAnyTime})
        .deal;
  });
}

TEST(TheGameCertificate, NoneRefutesAPlantedWin) {
  ExpectPlantedWinsToStand(200, [](Random& random) {
    for (;;) {
      const TheGameRules rules = RandomRulesToPlant(random, random.Between(10, 30));
      if (rules.piles.size() > 2 || rules.players * rules.hand > 4) continue;
      return PlantTheGame(random, rules).deal;
    }
  });
}

TEST(GolfCertificate, CoversEveryPreset) {
  for (const GolfPreset& preset : GolfPresets()) {
    for (int number = 1, losses = 0; losses < 3; ++number) {
      const Instance deal = PresetDeal(preset.name, number);
      const Answer answer = Search(std::get<GolfInstance>(deal), {.work = 5000});
      if (answer.verdict != Verdict::kUnwinnable) continue;
      const CertificateCheck check = CheckCertificate(deal, WriteCertificate(deal).bytes);
      ASSERT_TRUE(check.proves_loss) << preset.name << ' ' << number << ": " << check.reason;
      ++losses;
    }
  }
}

TEST(TheGameCertificate, CoversTheFullDeck) {
  for (const TheGameOptions& options :
       {TheGameOptions{.hand = 3}, TheGameOptions{.hand = 2, .players = 2}}) {
    const Instance deal = NumberedDeal(1, options);
    const CertificateCheck check = CheckCertificate(deal, WriteCertificate(deal).bytes);
    EXPECT_TRUE(check.proves_loss) << check.reason;
  }
}

}  // namespace
}  // namespace dealproof::testing
