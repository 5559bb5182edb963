#include "client/laboratory/entrants.h"

#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <set>

namespace dealproof {
namespace {

constexpr int kMostEntrants = 1'000'000;
constexpr int kUsualFamilyCount = 3;

std::vector<int> ParseSizes(const std::string& text) {
  std::set<int> sizes;
  for (const std::string& word : std::vector<std::string>(absl::StrSplit(text, ','))) {
    sizes.insert(Flags::ParseNumber(word, 1));
  }
  return {sizes.begin(), sizes.end()};
}

// Makes the first of each size.
Entrants WithSizes(Entrants entrants, size_t sizes, DealNumber each) {
  if (each * sizes > kMostEntrants) {
    throw InputError("", fmt::format("a comparison takes at most {} instances", kMostEntrants));
  }
  entrants.count = static_cast<int>(each * sizes);
  for (int index = 0; index < entrants.count; index += static_cast<int>(each)) {
    entrants.game = entrants.make(index).deal.game();
  }
  return entrants;
}

// The tableau keeps its rows and its share of the deck.
void ScaleGolfDeal(const GolfPreset& preset, int ranks, v1::GolfRules& rules) {
  if (rules.has_ranks()) throw InputError("--sizes", "does not go with --ranks");
  if (preset.has_slots()) {
    throw InputError("--sizes", fmt::format("{} has a layout of one size", preset.name));
  }
  rules.set_ranks(ranks);
  if (rules.has_columns() || preset.layout != GolfLayout::kColumnsAndStock) return;
  const int64_t columns = (int64_t{preset.columns} * ranks + kUsualRanks / 2) / kUsualRanks;
  rules.set_columns(static_cast<int>(std::clamp<int64_t>(columns, 1, INT_MAX)));
}

void ScaleTheGameDeal(int cards, v1::TheGameRules& rules) {
  if (rules.has_cards()) throw InputError("--sizes", "does not go with --cards");
  RequireInRange("--sizes", cards, 1, kHighestCardNumber);
  rules.mutable_cards()->set_lowest(kBoxedCards.lowest);
  rules.mutable_cards()->set_highest(kBoxedCards.lowest + cards - 1);
}

Entrant ReducedEntrant(const std::string& family, RandomSource source,
                       const ProblemOptions& options) {
  const bool yes = source.plant == Plant::kYes;
  const bool known = source.plant != Plant::kNothing;
  Instance instance = Reduce(family, source, options).instance;
  v1::Instance message = ToProto(instance);
  const std::string name = fmt::format("{} --random {} --seed {} --answer {}", family, source.size,
                                       source.seed, known ? (yes ? "yes" : "no") : "any");
  return {
      .deal = {name, {std::move(instance)}, std::move(message)},
      .size = source.size,
      .planted = known ? (yes ? Verdict::kWinnable : Verdict::kUnwinnable) : Verdict::kUndecided};
}

}  // namespace

void DeclareShapeFlags(Flags& flags, ProblemOptions& options) {
  flags.Number("--degree", "hamiltonian-path: the mean degree (6)", 0,
               [&options](int degree) { options.degree = degree; });
  flags.Number("--swaps", "swap-or-not: the swaps (twice the elements)", 0,
               [&options](int swaps) { options.swaps = swaps; });
  flags.Number("--paths", "dag-path-cover: the paths (a tenth of the vertices)", 1,
               [&options](int paths) { options.paths = paths; });
}

void EntrantFlags::Declare(Flags& flags) {
  flags.Group("The instances");
  flags.List("FILE", "Deals of one game, in any format", files_);
  flags.Value("--deals", "A..B", "Deal numbers, with --preset",
              [this](const std::string& text) { deals_ = ParseDealRange(text); });
  flags.Value("--family", "PROBLEM",
              fmt::format("Reduce random problems: {}", fmt::join(ProblemNames(), ", ")),
              [this](const std::string& name) {
                SizeUnit(name);
                family_ = name;
              });
  flags.Value("--sizes", "A,B", "Of the family; with --deals, Golf's ranks or The Game's cards",
              [this](const std::string& text) { sizes_ = ParseSizes(text); });
  flags.Number("--count", "Problems of each size and answer (3)", 1,
               [this](int count) { count_ = count; });
  flags.Choice<std::vector<Plant>>(
      "--answer", "answer", "The answers built into them (both)",
      {{"yes", {Plant::kYes}},
       {"no", {Plant::kNo}},
       {"both", {Plant::kYes, Plant::kNo}},
       {"any", {Plant::kNothing}}},
      [this](std::vector<Plant> plants) { plants_ = std::move(plants); });
  DeclareShapeFlags(flags, shape_);
  instance_.DeclareFormat(flags);
  instance_.DeclareRules(flags);
}

Entrants EntrantFlags::Load() const {
  const bool kinds[] = {!files_.empty(), deals_.first != 0, !family_.empty()};
  if (std::ranges::count(kinds, true) != 1) {
    throw InputError("", "give FILEs, or --preset and --deals, or --family and --sizes");
  }
  if (!family_.empty()) return FromFamily();
  if (count_ || !plants_.empty() || shape_.degree || shape_.swaps || shape_.paths) {
    throw InputError("", "--count, --answer, --degree, --swaps and --paths need --family");
  }
  return files_.empty() ? FromDeals() : FromFiles();
}

Entrants EntrantFlags::FromFiles() const {
  if (!sizes_.empty()) throw InputError("--sizes", "files have their own sizes");
  std::vector<LoadedDeal> deals;
  for (const std::string& path : files_) {
    deals.push_back(instance_.LoadFile(path));
    if (deals.back().game() == deals.front().game()) continue;
    throw FileError(path, fmt::format("is {}, but {} is {}", ToString(deals.back().game()),
                                      deals.front().title, ToString(deals.front().game())));
  }
  return {.subject = deals.size() == 1 ? deals[0].title : fmt::format("{} files", deals.size()),
          .game = deals[0].game(),
          .count = static_cast<int>(deals.size()),
          .make = [deals](int index) {
            return Entrant{deals[index], CardCount(deals[index].instance())};
          }};
}

Entrants EntrantFlags::FromDeals() const {
  const std::string& preset = instance_.rules().preset();
  if (preset.empty()) throw InputError("--deals", "needs --preset");
  const bool by_ranks = !sizes_.empty() && FindPreset(preset).game == Game::kGolf;
  const auto make = [this](int index) -> Entrant {
    const DealNumber number = deals_.first + index % deals_.size();
    if (!sizes_.empty()) return SizedDeal(number, sizes_[index / deals_.size()]);
    const LoadedDeal deal = instance_.LoadDeal(number);
    return {deal, CardCount(deal.instance())};
  };
  return WithSizes({.subject = fmt::format("{}, deals {}..{}", preset, deals_.first, deals_.last),
                    .size_unit = by_ranks ? "ranks" : "cards",
                    .make = make},
                   std::max<size_t>(sizes_.size(), 1), deals_.size());
}

Entrant EntrantFlags::SizedDeal(DealNumber number, int size) const {
  v1::Instance message = instance_.rules();
  message.set_deal(ToDecimal(number));
  const Preset& preset = FindPreset(message.preset());
  if (preset.game == Game::kGolf) {
    ScaleGolfDeal(FindGolfPreset(preset.name), size, *message.mutable_golf_rules());
  } else {
    ScaleTheGameDeal(size, *message.mutable_the_game_rules());
  }
  const std::string name = fmt::format("{}, deal {}, size {}", preset.name, number, size);
  return {{name, ResolveInstance(message, limits()), message}, size};
}

Entrants EntrantFlags::FromFamily() const {
  if (sizes_.empty()) throw InputError("--family", "needs --sizes");
  const std::vector<Plant> plants =
      plants_.empty() ? std::vector{Plant::kYes, Plant::kNo} : plants_;
  const int64_t answers = std::ssize(plants);
  const int64_t each = answers * count_.value_or(kUsualFamilyCount);
  const auto make = [this, plants, answers, each, options = FamilyOptions()](int index) {
    const auto seed = static_cast<uint64_t>(index % each / answers + 1);
    return ReducedEntrant(family_, {sizes_[index / each], plants[index % answers], seed}, options);
  };
  return WithSizes({.subject = family_, .size_unit = std::string(SizeUnit(family_)), .make = make},
                   sizes_.size(), each);
}

// A reduction sets its own rules, but for these two.
ProblemOptions EntrantFlags::FamilyOptions() const {
  ProblemOptions options = shape_;
  v1::TheGameRules rest = instance_.rules().the_game_rules();
  if (rest.has_hand()) options.hand = rest.hand();
  if (rest.has_play()) options.play = rest.play();
  rest.clear_hand();
  rest.clear_play();
  if (rest.play_rule() == v1::PLAY_RULE_AT_LEAST) rest.clear_play_rule();
  if (rest.ByteSizeLong() > 0 || instance_.rules().has_golf_rules() ||
      !instance_.rules().preset().empty()) {
    throw InputError("--family", "takes no preset, and no rule flags but --hand and --play");
  }
  return options;
}

}  // namespace dealproof
