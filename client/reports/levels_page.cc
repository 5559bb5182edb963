#include "client/reports/levels_page.h"

#include <fmt/format.h>

#include "client/reports/html.h"
#include "client/reports/plot.h"
#include "client/terminal.h"
#include "proto/instance_json.h"

namespace dealproof {
namespace {

std::string CurveOf(std::span<const v1::GenerateResponse> levels) {
  Plot plot = {.title = "Win rate by level",
               .x = {"Level"},
               .y = {"Games won, %"},
               .series = {{"measured", 0}, {"target", 1}}};
  for (const v1::GenerateResponse& level : levels) {
    const double number = level.level();
    plot.series[0].points.push_back(
        {number, 100 * level.win_rate().win_rate(), level.out_of_reach()});
    plot.series[1].points.push_back({number, 100 * level.target()});
  }
  return DrawPlot(plot);
}

std::string FigureOf(const v1::GenerateResponse& level) {
  const v1::WinRate& rate = level.win_rate();
  return fmt::format(
      "<figure id='level-{0}'><div data-instance='{1}'></div><figcaption>"
      "<a href='level-{0}.json'>Level {0}</a>: <b>{2:.1f}%</b> ({3:.1f} to {4:.1f}); "
      "target {5:.1f}%{6}</figcaption></figure>\n",
      level.level(), ToJsonLine(level.instance()), 100 * rate.win_rate(), 100 * rate.low(),
      100 * rate.high(), 100 * level.target(),
      level.out_of_reach() ? ", <strong>out of reach</strong>" : "");
}

}  // namespace

// An instance's JSON holds only numbers and names of our own, so nothing in it needs escaping.
std::string LevelsPage(std::span<const v1::GenerateResponse> levels, std::string_view title,
                       std::string_view player) {
  std::string figures;
  for (const v1::GenerateResponse& level : levels) figures += FigureOf(level);
  const std::string summary = fmt::format(
      "{}, each with a replayed win. A win rate is that of the player {} in {}, with its 95% "
      "interval. Blue cards lie face down.",
      Counted(levels.size(), "level"), player, Counted(levels[0].win_rate().games(), "fresh game"));
  return FillPage("levels.html", {{"title", EscapeMarkup(fmt::format("Levels: {}", title))},
                                  {"summary", summary},
                                  {"curve", CurveOf(levels)},
                                  {"figures", figures}});
}

}  // namespace dealproof
