#include "client/instance_flags.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "client/deal_list.h"
#include "client/files.h"
#include "client/input.h"
#include "client/terminal.h"
#include "games/formats/deal_text.h"
#include "games/formats/rule_text.h"
#include "games/formats/text.h"

namespace dealproof {
namespace {

void RefuseManyDeals(const std::string& clean_text, const InstanceFlags& flags) {
  try {
    const DealList first_two(clean_text, flags, 2);
    if (first_two.size() < 2) return;
    first_two.Check();
  } catch (const InputError&) {
    return;
  }
  throw InputError("", fmt::format("it holds {} deals, one to a line; 'dealproof survey FILE' "
                                   "decides them all",
                                   DealList(clean_text, flags).size()));
}

}  // namespace

void LoadedDeal::AddNotes(v1::Rules& rules) const {
  for (const std::string& note : resolved.notes) {
    if (std::ranges::count(rules.notes(), note) == 0) rules.add_notes(note);
  }
}

void LoadedDeal::PrintNotes() const {
  for (const std::string& note : resolved.notes) {
    if (std::ranges::count(resolved.warnings, note) == 0) Note(note);
  }
}

void RequireKnownRules(const ServiceFlags& service, const v1::Instance& instance) {
  const v1::TheGameRules& rules = instance.the_game_rules();
  // Wild cards and layouts came together.
  const bool wilds = instance.golf_rules().wilds() > 0 || instance.has_layout();
  const bool first_player = rules.has_first_player() && rules.first_player() != 1;
  if (service.server.empty() || !(wilds || first_player)) return;
  const v1::DescribeResponse offer =
      Service(service).Call(&Service::Stub::Describe, v1::DescribeRequest());
  for (const v1::Preset& preset : offer.presets()) {
    if (wilds ? preset.rules().golf().has_wilds() : preset.rules().the_game().has_first_player())
      return;
  }
  throw ServiceError(fmt::format(
      "the server is version {}, {}", offer.version(),
      wilds ? "which has no wild cards and no layouts" : "in which player 1 always starts"));
}

DealRange ParseDealRange(std::string_view text) {
  const size_t dots = text.find("..");
  const DealNumber first = ParseDealNumber(text.substr(0, dots));
  const DealNumber last =
      dots == std::string::npos ? first : ParseDealNumber(text.substr(dots + 2));
  if (last < first) throw InputError("", Quoted(text) + " ends before it starts");
  return {first, last};
}

void InstanceFlags::Declare(Flags& flags) {
  flags.Group("The deal");
  flags.Text("FILE", "", "A deal in any format, or - for standard input", file_);
  flags.Value("--deal", "N", "A deal number from 1 to 10^20, with --preset, instead of a file",
              [this](const std::string& text) { deal_ = ParseDealNumber(text); });
  DeclareLayout(flags);
  DeclareFormat(flags);
  DeclareRules(flags);
}

void InstanceFlags::DeclareLayout(Flags& flags) {
  flags.Group("The deal");
  flags.Value("--layout", "FILE", "Deal Golf into the shape of this deal, whose cards may be ??",
              [this](const std::string& path) {
                try {
                  layout_.set_text(ReadText(layout_file_ = path));
                } catch (const FileError& error) {
                  throw InputError("", error.what());
                }
              });
  flags.Number("--stock", "Cards in the stock (the layout's, or the rest of the deck)", 0,
               [this](int cards) { layout_.set_stock(cards); });
}

v1::Instance InstanceFlags::dealing() const {
  v1::Instance message = rules_;
  if (layout_.has_text() || layout_.has_stock()) *message.mutable_layout() = layout_;
  if (!layout_.has_text()) return message;
  message.set_format(format_);
  *message.mutable_order() = order_;
  return message;
}

void InstanceFlags::RefuseLayout() const {
  if (!layout_.has_text() && !layout_.has_stock()) return;
  throw InputError(layout_.has_text() ? "--layout" : "--stock",
                   "applies only to deal numbers; the cards of a file keep their own shape");
}

void InstanceFlags::DeclareFormat(Flags& flags) {
  flags.Value("--format", fmt::format("{}", fmt::join(FormatNames(), "|")),
              "The file's format; by default told from its content",
              [this](const std::string& name) { format_ = ToString(ParseFormat(name)); });
  flags.Group("The order of typed Golf, where the lengths of its lines do not settle it");
  flags.Choice<v1::TableauOrder>("--tableau", "order", "How the text runs through the tableau",
                                 {{"columns", v1::TABLEAU_ORDER_COLUMNS},
                                  {"rows", v1::TABLEAU_ORDER_ROWS},
                                  {"rows-from-bottom", v1::TABLEAU_ORDER_ROWS_FROM_BOTTOM}},
                                 [this](v1::TableauOrder order) { order_.set_tableau(order); });
  flags.Choice<v1::StockTop>("--stock-top", "end", "Which card of the stock is drawn first (first)",
                             {{"first", v1::STOCK_TOP_FIRST}, {"last", v1::STOCK_TOP_LAST}},
                             [this](v1::StockTop top) { order_.set_stock_top(top); });
  flags.Choice<v1::StockAt>("--stock-at", "place",
                            "Where a bare list has the foundation and stock (end)",
                            {{"start", v1::STOCK_AT_START}, {"end", v1::STOCK_AT_END}},
                            [this](v1::StockAt at) { order_.set_stock_at(at); });
}

void InstanceFlags::DeclareRules(Flags& flags) {
  flags.Group("The deal");
  flags.Value(
      "--preset", "NAME", "The game, such as golf or the-game; 'describe' lists them",
      [this](const std::string& name) { rules_.set_preset(std::string(FindPreset(name).name)); });
  flags.Group("Rules of Golf");
  for (const Rule<GolfOptions>& rule : RuleTable<GolfOptions>()) DeclareRule(flags, rule);
  flags.Group("Rules of The Game");
  for (const Rule<TheGameOptions>& rule : RuleTable<TheGameOptions>()) DeclareRule(flags, rule);
  flags.Group("Limits (a server applies its own too)");
  flags.Number("--max-cards", "Cards in an instance (50000)", 1,
               [this](int n) { limits_.cards = n; });
  flags.Number("--max-piles", "Piles (1000)", 1, [this](int n) { limits_.piles = n; });
  flags.Number("--max-edges", "Graph edges (2000000)", 0, [this](int n) { limits_.edges = n; });
  flags.Number("--max-players", "Players (16)", 1, [this](int n) {
    RequireInRange("", n, 1, kMostPlayers);
    limits_.players = n;
  });
}

template <typename Options>
void InstanceFlags::DeclareRule(Flags& flags, const Rule<Options>& rule) {
  if (rule.help.empty()) return;
  const std::string flag = RuleFlag(rule.name);
  const std::string help(rule.help);
  const auto state = [this, &rule](int number) {
    Options options;
    rule.number.state(options, number);
    StateRules(options, rules_);
  };
  if (rule.kind == RuleKind::kSwitch) {
    flags.Toggle(flag, help, [state](bool on) { state(on ? 1 : 0); });
  } else if (IsNumber(rule.kind)) {
    flags.Number(flag, help, rule.kind == RuleKind::kNumber ? 1 : 0, state);
  } else if (rule.kind == RuleKind::kChoice) {
    std::vector<std::pair<std::string, int>> choices;
    for (const std::string& word : Alternatives(rule.form))
      choices.emplace_back(word, choices.size());
    flags.Choice<int>(flag, fmt::format("{} rule", rule.name), help, choices, state);
  } else if constexpr (std::is_same_v<Options, TheGameOptions>) {
    flags.Value(flag, std::string(rule.form), help, [this, &rule](const std::string& text) {
      Options options;
      // The instance's limit applies later, when --max-piles is known.
      ParseRule(rule, text, options, {.piles = 1'000'000});
      StateRules(options, rules_);
    });
  }
}

LoadedDeal InstanceFlags::Load() const {
  if (file_.empty() == (deal_ == 0)) {
    throw InputError("", file_.empty() ? "give a FILE, or --preset and --deal"
                                       : "give a FILE or --deal, not both");
  }
  return file_.empty() ? LoadDeal(deal_) : LoadFile(file_);
}

LoadedDeal InstanceFlags::LoadFile(const std::string& path) const {
  return LoadFile(path, ReadText(path));
}

LoadedDeal InstanceFlags::LoadFile(const std::string& path, const std::string& text) const {
  RefuseLayout();
  LoadedDeal deal = InFile(path, [&] {
    try {
      return LoadText(text, InputName(path));
    } catch (const InputError&) {
      RefuseManyDeals(CleanText(text), *this);
      throw;
    }
  });
  for (const std::string& warning : deal.resolved.warnings) {
    Note(fmt::format("warning: {}: {}", deal.title, warning));
  }
  return deal;
}

LoadedDeal InstanceFlags::LoadText(std::string text, std::string title) const {
  v1::Instance message = rules_;
  message.set_text(std::move(text));
  message.set_format(format_);
  *message.mutable_order() = order_;
  Resolved resolved = ResolveInstance(message, limits_, unseen_);
  message = ToProto(resolved.instance, resolved.preset, resolved.stand_ins);
  return {std::move(title), std::move(resolved), std::move(message),
          unseen_ == UnseenCards::kAllowed};
}

LoadedDeal InstanceFlags::LoadDeal(DealNumber number) const {
  const bool shaped = layout_.has_text();
  if (rules_.preset().empty() && !shaped) {
    throw InputError("--preset", "a deal number needs a preset");
  }
  if (order_.ByteSizeLong() > 0 && !shaped) {
    throw InputError("", "a numbered deal has no order to state");
  }
  v1::Instance message = dealing();
  message.set_deal(ToDecimal(number));
  try {
    Resolved resolved = ResolveInstance(message, limits_);
    std::string title = fmt::format("{}{}, deal {}", resolved.preset,
                                    shaped ? ", " + InputName(layout_file_) : "", number);
    return {std::move(title), std::move(resolved), message, unseen_ == UnseenCards::kAllowed};
  } catch (const InputError& error) {
    if (error.where() != "layout.text") throw;
    throw FileError(InputName(layout_file_), error.cause());
  }
}

}  // namespace dealproof
