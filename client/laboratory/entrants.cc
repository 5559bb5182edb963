#include "client/laboratory/entrants.h"

#include <absl/strings/str_split.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <filesystem>
#include <memory>
#include <numeric>

#include "client/deal_list.h"
#include "client/input.h"
#include "client/laboratory/shell_words.h"
#include "client/terminal.h"
#include "games/formats/text.h"

namespace dealproof {
namespace {

constexpr int kMostEntrants = 1'000'000;
constexpr int kUsualFamilyCount = 3;

std::vector<std::string> AtCommas(const std::string& text) { return absl::StrSplit(text, ','); }

std::set<int> ParseSizes(const std::string& text) {
  std::set<int> sizes;
  for (const std::string& word : AtCommas(text)) sizes.insert(Flags::ParseNumber(word, 1));
  return sizes;
}

void RequireFewEntrants(DealNumber count) {
  if (count <= kMostEntrants) return;
  throw InputError("", fmt::format("a run takes at most {} instances", kMostEntrants));
}

// Makes the first of each size.
Entrants WithSizes(Entrants entrants, size_t sizes, DealNumber each) {
  RequireFewEntrants(each * sizes);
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

std::string PlantName(Plant plant) {
  if (plant == Plant::kNothing) return "any";
  return plant == Plant::kYes ? "yes" : "no";
}

Entrant ReducedEntrant(const std::string& problem, RandomSource source,
                       const ProblemOptions& options) {
  Instance instance = Reduce(problem, source, options).instance;
  v1::Instance message = ToProto(instance);
  const std::string name = fmt::format("{} --random {} --seed {} --answer {}", problem, source.size,
                                       source.seed, PlantName(source.plant));
  Entrant entrant = {{name, {std::move(instance)}, std::move(message)}, source.size};
  if (source.plant == Plant::kYes) entrant.planted = Verdict::kWinnable;
  if (source.plant == Plant::kNo) entrant.planted = Verdict::kUnwinnable;
  return entrant;
}

// Null unless the text has several lines and starts with a whole deal.
std::shared_ptr<const DealList> ListIn(const std::string& text, const InstanceFlags& flags) {
  try {
    auto list = std::make_shared<const DealList>(CleanText(text), flags);
    if (list->size() < 2) return nullptr;
    list->Load(1);
    return list;
  } catch (const InputError&) {
    return nullptr;
  }
}

// Whether another process would find the same text under this name.
bool CanBeReadAgain(const std::string& path) {
  return path != "-" && !path.starts_with("/dev/") && !path.starts_with("/proc/") &&
         std::filesystem::is_regular_file(path);
}

bool IsSizeLimit(const std::string& flag) { return flag.starts_with("--max-"); }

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
  flags.List("FILE", "Deals of one game in any format, or with a deal to a line", files_);
  flags.Value("--deals", "A..B,C", "Deal numbers of a preset or a file, or seeds of a family",
              [this](const std::string& text) { ParseDeals(text); });
  flags.Value("--deal", "N", "One such number", [this](const std::string& text) {
    ParseDealNumber(text);
    if (!deals_.empty()) throw InputError("", "does not go with --deals");
    ParseDeals(text);
  });
  flags.Repeated(
      "--family", "PROBLEM[:A,B]",
      fmt::format("Reduce random problems, at sizes of their own if given; repeatable: {}",
                  fmt::join(ProblemNames(), ", ")),
      [this](const std::string& text) { ParseFamilies(text); });
  flags.Value("--sizes", "A,B", "Of the families; with a preset, Golf's ranks or The Game's cards",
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
  NotingFlags noting(flags, given_);
  DeclareShapeFlags(noting, shape_);
  instance_.DeclareFormat(noting);
  instance_.DeclareRules(noting);
}

void EntrantFlags::ParseDeals(const std::string& text) {
  deals_text_ = text;
  std::set<DealNumber> seen;
  for (const std::string& part : AtCommas(text)) {
    // "1,000" is not deals 1 and 0, nor "1..1,050" deals 1 and 50.
    if (part.starts_with('0') && !deals_.empty()) {
      throw InputError("", "commas separate numbers, so write each in plain digits");
    }
    const DealRange range = ParseDealRange(part);
    RequireFewEntrants(deals_.size() + range.size());
    for (DealNumber number = range.first; number <= range.last; ++number) {
      if (!seen.insert(number).second) throw InputError("", ToDecimal(number) + " is given twice");
      deals_.push_back(number);
    }
  }
}

void EntrantFlags::ParseFamilies(const std::string& text) {
  const size_t colon = text.find(':');
  const Sizes sizes = colon == std::string::npos ? Sizes() : ParseSizes(text.substr(colon + 1));
  for (const std::string& problem : AtCommas(text.substr(0, colon))) {
    SizeUnit(problem);
    for (const auto& family : families_) {
      if (family.first == problem) throw InputError("", problem + " is given twice");
    }
    families_.emplace_back(problem, sizes);
  }
}

std::vector<Entrants> EntrantFlags::Load() const {
  if (files_.empty() ? deals_.empty() && families_.empty() : !families_.empty()) {
    throw InputError("", "give FILEs, or --preset with --deal or --deals, or --family and --sizes");
  }
  std::vector<Entrants> all;
  all.reserve(families_.size());
  for (const auto& [problem, sizes] : families_) all.push_back(FromFamily(problem, sizes));
  if (!all.empty()) return all;
  if (count_ || !plants_.empty() || shape_.degree || shape_.swaps || shape_.paths) {
    throw InputError("", "--count, --answer, --degree, --swaps and --paths need --family");
  }
  return {files_.empty() ? FromDeals() : FromFiles()};
}

Entrants EntrantFlags::FromFiles() const {
  if (!sizes_.empty()) throw InputError("--sizes", "files have their own sizes");
  std::vector<std::function<Entrant()>> makers;
  std::optional<Game> game;
  for (const std::string& path : files_) {
    const std::vector<std::function<Entrant()>> more = MakersOfFile(path);
    const Game own = more[0]().deal.game();
    if (own != game.value_or(own)) {
      throw FileError(path, fmt::format("is {}, but {} is {}", ToString(own), InputName(files_[0]),
                                        ToString(*game)));
    }
    game = own;
    makers.insert(makers.end(), more.begin(), more.end());
  }
  RequireFewEntrants(makers.size());
  return {.subject = files_.size() == 1 ? InputName(files_[0]) : Counted(files_.size(), "file"),
          .family = JoinCommand(WithGiven({"files"})),
          .game = *game,
          .count = static_cast<int>(makers.size()),
          .make = [makers](int index) { return makers[index](); }};
}

std::vector<std::function<Entrant()>> EntrantFlags::MakersOfFile(const std::string& path) const {
  const std::string text = ReadText(path);
  std::shared_ptr<const DealList> list;
  try {
    const Entrant only = FileEntrant(instance_.LoadFile(path, text), path, 0);
    if (deals_.empty()) return {[only] { return Entrant(only); }};
  } catch (const FileError&) {
    list = ListIn(text, instance_);
    if (!list) throw;
  }
  if (!list) throw FileError(InputName(path), "holds one deal, so it takes no deal number");
  InFile(path, [&] { list->Check(); });
  Note(fmt::format("{} holds {}, one to a line", InputName(path), Counted(list->size(), "deal")));
  for (const std::string& note : list->Load(1).resolved.notes) Note(InputName(path) + ": " + note);

  std::vector<DealNumber> numbers = deals_;
  if (numbers.empty()) {
    numbers.resize(list->size());
    std::iota(numbers.begin(), numbers.end(), 1);
  }
  std::vector<std::function<Entrant()>> makers;
  for (const DealNumber wide : numbers) {
    if (wide > list->size()) throw FileError(InputName(path), "has no deal " + ToDecimal(wide));
    makers.emplace_back([this, list, path, number = static_cast<size_t>(wide)] {
      return FileEntrant(list->Load(number), path, number);
    });
  }
  return makers;
}

// `number` is 0 for a file of one deal.
Entrant EntrantFlags::FileEntrant(LoadedDeal deal, const std::string& path, size_t number) const {
  std::vector<std::string> words = {path.starts_with('-') ? "./" + path : path};
  if (number > 0) {
    deal.title = fmt::format("{}, deal {}", InputName(path), number);
    words.insert(words.end(), {"--deal", std::to_string(number)});
  }
  const int size = CardCount(deal.instance());
  return {std::move(deal), size,
          CanBeReadAgain(path) ? WithGiven(words) : WithGiven({"-"}, IsSizeLimit)};
}

Entrants EntrantFlags::FromDeals() const {
  const std::string& preset = instance_.rules().preset();
  if (preset.empty()) throw InputError("--preset", "a deal number needs a preset");
  const bool by_ranks = !sizes_.empty() && FindPreset(preset).game == Game::kGolf;
  const auto make = [this, sizes = std::vector(sizes_.begin(), sizes_.end())](int index) {
    const DealNumber number = deals_[index % deals_.size()];
    if (!sizes.empty()) return SizedDeal(number, sizes[index / deals_.size()]);
    const LoadedDeal deal = instance_.LoadDeal(number);
    return Entrant{deal, CardCount(deal.instance()), WithGiven({"--deal", ToDecimal(number)})};
  };
  const std::string family =
      JoinCommand(WithGiven({preset}, [](const std::string& flag) { return flag != "--preset"; }));
  return WithSizes({.subject = fmt::format("{}, deals {}", family, deals_text_),
                    .family = family,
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
  return {{name, ResolveInstance(message, limits()), message},
          size,
          WithGiven({"--deal", ToDecimal(number), "--sizes", std::to_string(size)})};
}

Entrants EntrantFlags::FromFamily(const std::string& problem, const Sizes& own_sizes) const {
  const Sizes& chosen = own_sizes.empty() ? sizes_ : own_sizes;
  const std::vector sizes(chosen.begin(), chosen.end());
  if (sizes.empty())
    throw InputError("--family", "needs --sizes, or sizes as in " + problem + ":8");
  if (count_ && !deals_.empty()) throw InputError("--count", "does not go with --deals");
  if (!deals_.empty() && std::ranges::max(deals_) > UINT64_MAX) {
    throw InputError("--deals", "a family's seeds are below 2^64");
  }
  const std::vector<Plant> plants =
      plants_.empty() ? std::vector{Plant::kYes, Plant::kNo} : plants_;
  const int64_t answers = std::ssize(plants);
  const int64_t each =
      answers * (deals_.empty() ? count_.value_or(kUsualFamilyCount) : std::ssize(deals_));
  const std::vector<std::string> flags =
      WithGiven({}, [&](const std::string& flag) { return GoesTo(problem, flag); });
  const auto make = [=, this, options = FamilyOptions(problem)](int index) {
    const int64_t place = index % each / answers;
    const RandomSource source = {sizes[index / each], plants[index % answers],
                                 static_cast<uint64_t>(deals_.empty() ? place + 1 : deals_[place])};
    Entrant entrant = ReducedEntrant(problem, source, options);
    entrant.arguments = {"--family", fmt::format("{}:{}", problem, source.size),
                         "--deal",   std::to_string(source.seed),
                         "--answer", PlantName(source.plant)};
    entrant.arguments.insert(entrant.arguments.end(), flags.begin(), flags.end());
    return entrant;
  };
  const std::string family = flags.empty() ? problem : problem + ' ' + JoinCommand(flags);
  return WithSizes({.subject = family,
                    .family = family,
                    .size_unit = std::string(SizeUnit(problem)),
                    .make = make},
                   sizes.size(), each);
}

// A flag that some of the families take goes only to them. Any other goes to all, which may refuse
// it.
bool EntrantFlags::GoesTo(const std::string& problem, const std::string& flag) const {
  const auto takes = [&](const auto& family) { return RandomProblemTakes(family.first, flag); };
  return RandomProblemTakes(problem, flag) || std::ranges::none_of(families_, takes);
}

// A reduction sets its own rules, but for --hand and --play.
ProblemOptions EntrantFlags::FamilyOptions(const std::string& problem) const {
  ProblemOptions options;
  if (GoesTo(problem, "--degree")) options.degree = shape_.degree;
  if (GoesTo(problem, "--swaps")) options.swaps = shape_.swaps;
  if (GoesTo(problem, "--paths")) options.paths = shape_.paths;
  v1::TheGameRules rest = instance_.rules().the_game_rules();
  if (rest.has_hand() && GoesTo(problem, "--hand")) options.hand = rest.hand();
  if (rest.has_play() && GoesTo(problem, "--play")) options.play = rest.play();
  rest.clear_hand();
  rest.clear_play();
  if (rest.play_rule() == v1::PLAY_RULE_AT_LEAST) rest.clear_play_rule();
  if (rest.ByteSizeLong() > 0 || instance_.rules().has_golf_rules() ||
      !instance_.rules().preset().empty()) {
    throw InputError("--family", "takes no preset, and no rule flags but --hand and --play");
  }
  return options;
}

std::vector<std::string> EntrantFlags::WithGiven(
    std::vector<std::string> words,
    const std::function<bool(const std::string& flag)>& keep) const {
  for (const GivenFlag& flag : given_) {
    if (!keep || keep(flag[0])) words.insert(words.end(), flag.begin(), flag.end());
  }
  return words;
}

}  // namespace dealproof
