// Solvitaire's JSON, in which the last element of every array is the top. It is read as a stream of
// events, so that each card has its line, and nothing is built for a text that is too large or
// deep.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <sstream>
#include <utility>

#include "games/formats/json_text.h"
#include "games/formats/readers.h"

namespace dealproof {
namespace {

enum class Area { kTableau, kStock, kHole, kOfOtherGames };

// The keys from kOfOtherGames on may be there, but must hold no card.
const std::vector<std::string>& SolvitaireKeys() {
  static const std::vector<std::string> keys = {"tableau piles", "stock", "hole",   "waste",
                                                "foundations",   "cells", "reserve"};
  return keys;
}

class SolvitaireEvents : public nlohmann::json_sax<nlohmann::json> {
 public:
  SolvitaireEvents(std::string_view text, CardReader reader)
      : text_(text), stream_(std::string(text)), reader_(reader) {}

  TypedGolf Read(const Draft& given) && {
    nlohmann::json::sax_parse(stream_, this, nlohmann::json::input_format_t::json,
                              /*strict=*/false, /*ignore_comments=*/true);
    const int last_line = LineNow();
    for (Lines rest(text_.substr(counted_)); const auto line = rest.Next();) {
      if (line->text.empty()) continue;
      throw LineError(last_line + line->number - 1, "text follows the deal; a file holds one deal");
    }
    if (typed_.columns.empty()) throw InputError("", "the deal has no \"tableau piles\"");
    reader_.Finish(given, typed_);
    std::ranges::reverse(typed_.stock);
    return std::move(typed_);
  }

  bool start_object(size_t) override {
    if (depth_++ > 0) Refuse();
    return true;
  }
  bool end_object() override { return true; }

  bool key(std::string& name) override {
    const std::vector<std::string>& keys = SolvitaireKeys();
    const size_t index = std::ranges::find(keys, PlainName(name)) - keys.begin();
    if (index == keys.size()) throw LineError(LineNow(), UnknownName("key", name, keys));
    if (key_lines_[index] != 0) {
      throw LineError(LineNow(),
                      fmt::format("the key '{}' appears twice, {}", keys[index],
                                  ListOfLines(std::array{key_lines_[index], LineNow()})));
    }
    key_lines_[index] = LineNow();
    key_ = index;
    return true;
  }

  bool start_array(size_t) override {
    if (depth_ == 0 || depth_ == CardDepth()) Refuse();
    ++depth_;
    if (area() == Area::kTableau && depth_ == CardDepth()) {
      reader_.CountPlace(LineNow());
      typed_.columns.emplace_back();
    }
    return true;
  }
  bool end_array() override {
    --depth_;
    return true;
  }

  bool string(std::string& word) override {
    if (depth_ != CardDepth()) Refuse();
    if (area() == Area::kHole) typed_.foundation_stated = true;
    const bool may_be_empty = area() == Area::kHole || area() == Area::kOfOtherGames;
    if (may_be_empty && (word.empty() || word == "-")) return true;
    if (area() == Area::kOfOtherGames) Refuse();
    const TypedCard card = reader_.Read(Trimmed(word), LineNow());
    if (area() == Area::kTableau) typed_.columns.back().push_back(card);
    if (area() == Area::kStock) typed_.stock.push_back(card);
    if (area() == Area::kHole) typed_.foundation = card;
    return true;
  }

  bool null() override {
    if (depth_ != 1) Refuse();
    if (area() == Area::kHole) typed_.foundation_stated = true;
    return true;
  }
  bool number_unsigned(uint64_t rank) override { return Rank(std::to_string(rank)); }
  bool number_integer(int64_t rank) override { return Rank(std::to_string(rank)); }
  bool number_float(double, const std::string& rank) override { return Rank(rank); }
  bool boolean(bool) override { Refuse(); }
  bool binary(binary_t&) override { Refuse(); }

  bool parse_error(size_t, const std::string& token, const nlohmann::json::exception&) override {
    const int line = LineNow();
    const std::string_view near =
        Trimmed(text_.substr(0, counted_)
                    .substr(counted_ - std::min<size_t>({counted_, token.size(), 20})));
    throw LineError(line, Trimmed(text_.substr(counted_)).empty() && !near.ends_with('}')
                              ? "the JSON ends too soon"
                              : "the JSON is malformed at " + Quoted(near));
  }

 private:
  Area area() const { return std::min(static_cast<Area>(key_), Area::kOfOtherGames); }
  int CardDepth() const { return area() == Area::kTableau ? 3 : area() == Area::kHole ? 1 : 2; }
  bool Rank(std::string word) { return string(word); }

  // The line of the last character that the parser has taken.
  int LineNow() {
    const size_t taken = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
    line_ += std::ranges::count(text_.substr(counted_, taken - counted_), '\n');
    counted_ = taken;
    return line_ - (text_.substr(0, taken).ends_with('\n') ? 1 : 0);
  }

  [[noreturn]] void Refuse() {
    static constexpr std::array kShapes = {"a list of lists of cards", "a list of cards",
                                           "one card", "empty in a game of the Golf family"};
    if (depth_ == 0) throw LineError(LineNow(), "a Solvitaire deal is a JSON object");
    throw LineError(LineNow(), fmt::format("\"{}\" must be {}", SolvitaireKeys()[key_],
                                           kShapes[static_cast<int>(area())]));
  }

  std::string_view text_;
  std::istringstream stream_;
  CardReader reader_;
  TypedGolf typed_;
  std::vector<int> key_lines_ = std::vector<int>(SolvitaireKeys().size());
  size_t key_ = 0;
  int depth_ = 0;
  size_t counted_ = 0;  // line_ is that of this byte.
  int line_ = 1;
};

std::string JsonCard(Card card) {
  const std::string text = ToString(card);
  return fmt::format("\"{}\"", text.starts_with('T') ? "10" + text.substr(1) : text);
}

std::string JsonPile(const std::vector<Card>& pile) {
  std::vector<std::string> cards(pile.size());
  std::ranges::transform(pile, cards.begin(), JsonCard);
  return fmt::format("[{}]", fmt::join(cards, ", "));
}

}  // namespace

bool IsSolvitaireKey(std::string_view key) {
  const std::string name = PlainName(key);
  return name.starts_with("tableau") || name == "stock" || name == "hole";
}

TypedGolf ReadSolvitaire(std::string_view text, const Draft& given, const InstanceLimits& limits,
                         UnseenCards unseen) {
  return SolvitaireEvents(BareJson(text), CardReader(limits, unseen)).Read(given);
}

std::string WriteSolvitaire(const GolfCards& cards) {
  std::vector<std::string> columns(cards.columns.size());
  std::ranges::transform(cards.columns, columns.begin(), JsonPile);
  std::string text =
      fmt::format("{{\n  \"tableau piles\": [\n    {}\n  ]", fmt::join(columns, ",\n    "));
  if (!cards.stock.empty()) {
    text += ",\n  \"stock\": " + JsonPile({cards.stock.rbegin(), cards.stock.rend()});
  }
  return text + ",\n  \"hole\": " + (cards.foundation ? JsonCard(*cards.foundation) : "\"\"") +
         "\n}\n";
}

}  // namespace dealproof
