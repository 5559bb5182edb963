#include "client/reports/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <string_view>

#include "client/reports/html.h"

namespace dealproof {
namespace {

// Pixels.
constexpr double kPlotWidth = 460;
constexpr double kPlotLeft = 66;
constexpr double kPlotRight = 440;
constexpr double kPlotTop = 36;
constexpr double kPlotBottom = 276;
constexpr double kLegendTop = 334;
constexpr double kLegendRow = 18;
constexpr double kLegendLetter = 7;
constexpr double kLeastTickGap = 30;

constexpr double kShortestSeconds = 1e-6;
constexpr size_t kMostMarkersOnALine = 40;

// Okabe and Ito's colours, which colour-blind readers can tell apart. The markers do that in print.
constexpr std::array kPlotColours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                     "#e69f00", "#56b4e9", "#333333"};
constexpr std::array kPlotMarkers = {"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", "m-3-3h6v6h-6z",
                                     "m0-4 4 7h-8z", "m0-4.3 4.3 4.3-4.3 4.3-4.3-4.3z",
                                     "m0 4 4-7h-8z"};

// Maps values to pixels along one axis.
class AxisRuler {
 public:
  AxisRuler(AxisScale scale, const std::set<double>& values, double start, double end)
      : scale_(scale), start_(start), end_(end) {
    const double least = std::max(values.empty() ? 1 : *values.begin(), kShortestSeconds);
    const double most = std::max(values.empty() ? 1 : *values.rbegin(), least);
    if (scale == AxisScale::kCount) {
      CountUpTo(most);
    } else if (scale == AxisScale::kSize) {
      low_ = least / 1.1;
      high_ = most * 1.1;
      ticks_.assign(values.begin(), values.end());
    } else {
      SpanDecades(least, most);
    }
  }

  double Pixel(double value) const {
    const double share = scale_ == AxisScale::kCount
                             ? value / high_
                             : std::log(std::max(value, low_) / low_) / std::log(high_ / low_);
    return start_ + share * (end_ - start_);
  }

  // Those that leave room for each other's labels.
  std::vector<double> Ticks(double gap) const {
    std::vector<double> ticks;
    for (const double tick : ticks_) {
      if (ticks.empty() || std::abs(Pixel(tick) - Pixel(ticks.back())) >= gap)
        ticks.push_back(tick);
    }
    return ticks;
  }

  std::string Label(double tick) const {
    if (scale_ == AxisScale::kSeconds) {
      if (tick < 0.5e-3) return fmt::format("{:g} µs", tick * 1e6);
      return tick < 0.5 ? fmt::format("{:g} ms", tick * 1e3) : fmt::format("{:g} s", tick);
    }
    if (scale_ != AxisScale::kNumber || tick < 1e3) return fmt::format("{:g}", tick);
    return tick < 1e6 ? fmt::format("{:g}k", tick / 1e3) : fmt::format("{:g}M", tick / 1e6);
  }

 private:
  void CountUpTo(double most) {
    const double decade = std::pow(10, std::floor(std::log10(std::max(most / 5, 1.0))));
    const double step = decade * (most <= 6 * decade    ? 1
                                  : most <= 12 * decade ? 2
                                  : most <= 30 * decade ? 5
                                                        : 10);
    const int steps = static_cast<int>(std::ceil(most / step));
    for (int i = 0; i <= steps; ++i) ticks_.push_back(i * step);
    high_ = ticks_.back();
  }

  void SpanDecades(double least, double most) {
    const int first = static_cast<int>(std::floor(std::log10(least)));
    low_ = std::pow(10, first);
    high_ = std::max(most * 1.6, low_ * 10);
    for (int power = first; std::pow(10, power) <= high_; ++power) {
      ticks_.push_back(std::pow(10, power));
    }
  }

  AxisScale scale_;
  double start_;
  double end_;
  double low_ = 0;
  double high_ = 1;
  std::vector<double> ticks_;
};

bool HasDiagonal(const Plot& plot) {
  return plot.x.scale == AxisScale::kSeconds && plot.y.scale == AxisScale::kSeconds;
}

std::set<double> AxisValues(const Plot& plot, const PlotAxis& axis) {
  std::set<double> values;
  if (axis.scale == AxisScale::kSeconds) values.insert(plot.time_limit);
  for (const PlotSeries& series : plot.series) {
    for (const PlotPoint& point : series.points) {
      if (&axis == &plot.x || HasDiagonal(plot)) values.insert(point.x);
      if (&axis == &plot.y || HasDiagonal(plot)) values.insert(point.y);
    }
  }
  return values;
}

std::string SvgText(double x, double y, std::string_view anchor, std::string_view text,
                    std::string_view attributes = "") {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'{}>{}</text>\n", x, y, anchor,
                     attributes, EscapeMarkup(text));
}

std::string SvgLine(double x1, double y1, double x2, double y2, std::string_view attributes) {
  return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' {}/>\n", x1, y1, x2, y2, attributes);
}

std::string SvgMarker(int style, double x, double y, bool hollow) {
  const char* colour = kPlotColours[style % kPlotColours.size()];
  return fmt::format("<path d='M{:.1f} {:.1f}{}' stroke='{}' fill='{}' fill-opacity='.8'/>\n", x, y,
                     kPlotMarkers[style % kPlotMarkers.size()], colour, hollow ? "#fff" : colour);
}

std::string DrawAxes(const Plot& plot, const AxisRuler& x, const AxisRuler& y) {
  constexpr std::string_view kGrid = "stroke='#e4e4e4'";
  constexpr std::string_view kDashed = "stroke='#777' stroke-dasharray='4 3'";
  std::string svg;
  for (const double tick : x.Ticks(plot.x.scale == AxisScale::kSeconds ? 48 : kLeastTickGap)) {
    svg += SvgLine(x.Pixel(tick), kPlotTop, x.Pixel(tick), kPlotBottom, kGrid);
    svg += SvgText(x.Pixel(tick), kPlotBottom + 16, "middle", x.Label(tick));
  }
  for (const double tick : y.Ticks(kLeastTickGap / 2)) {
    svg += SvgLine(kPlotLeft, y.Pixel(tick), kPlotRight, y.Pixel(tick), kGrid);
    svg += SvgText(kPlotLeft - 5, y.Pixel(tick) + 4, "end", y.Label(tick));
  }
  if (plot.y.scale == AxisScale::kSeconds) {
    const double limit = y.Pixel(plot.time_limit);
    svg += SvgLine(kPlotLeft, limit, kPlotRight, limit, kDashed);
  }
  if (HasDiagonal(plot)) {
    const double limit = x.Pixel(plot.time_limit);
    svg += SvgLine(limit, kPlotTop, limit, kPlotBottom, kDashed);
    svg += SvgLine(kPlotLeft, kPlotBottom, kPlotRight, kPlotTop, "stroke='#999'");
  }
  svg += fmt::format("<path d='M{} {}V{}H{}' fill='none' stroke='#333'/>\n", kPlotLeft, kPlotTop,
                     kPlotBottom, kPlotRight);
  svg += SvgText((kPlotLeft + kPlotRight) / 2, kPlotBottom + 35, "middle", plot.x.label);
  return svg + SvgText(-(kPlotTop + kPlotBottom) / 2, 14, "middle", plot.y.label,
                       " transform='rotate(-90)'");
}

std::string DrawSeries(const PlotSeries& series, bool line, const AxisRuler& x,
                       const AxisRuler& y) {
  std::string path;
  std::string markers;
  const size_t stride = line ? series.points.size() / kMostMarkersOnALine + 1 : 1;
  for (size_t i = 0; i < series.points.size(); ++i) {
    const PlotPoint& point = series.points[i];
    path += fmt::format("{:.1f},{:.1f} ", x.Pixel(point.x), y.Pixel(point.y));
    if ((series.points.size() - 1 - i) % stride != 0) continue;
    markers += SvgMarker(series.style, x.Pixel(point.x), y.Pixel(point.y), point.hollow);
  }
  if (!line) return markers;
  return fmt::format("<polyline points='{}' fill='none' stroke='{}' stroke-width='1.6'/>\n{}", path,
                     kPlotColours[series.style % kPlotColours.size()], markers);
}

// Flows the names into rows from `y` on, and leaves `y` at the last.
std::string DrawLegend(const Plot& plot, double& y) {
  std::string svg;
  double x = kPlotLeft;
  for (const PlotSeries& series : plot.series) {
    const double width = 26 + kLegendLetter * static_cast<double>(series.name.size());
    if (x > kPlotLeft && x + width > kPlotWidth) {
      x = kPlotLeft;
      y += kLegendRow;
    }
    svg += SvgMarker(series.style, x + 4, y - 4, false) + SvgText(x + 13, y, "start", series.name);
    x += width;
  }
  return svg;
}

}  // namespace

std::string DrawPlot(const Plot& plot) {
  const AxisRuler x(plot.x.scale, AxisValues(plot, plot.x), kPlotLeft, kPlotRight);
  const AxisRuler y(plot.y.scale, AxisValues(plot, plot.y), kPlotBottom, kPlotTop);
  std::string body = SvgText(kPlotWidth / 2, 21, "middle", plot.title, " font-weight='bold'");
  body += DrawAxes(plot, x, y);
  for (const PlotSeries& series : plot.series) body += DrawSeries(series, plot.lines, x, y);
  double bottom = kLegendTop;
  body += DrawLegend(plot, bottom);
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {0} {1}' width='{0}' height='{1}' "
      "role='img' font-family='sans-serif' font-size='12' fill='#222'>\n<title>{2}</title>\n"
      "<rect width='{0}' height='{1}' fill='#fff'/>\n{3}</svg>\n",
      kPlotWidth, bottom + 12, EscapeMarkup(plot.title), body);
}

std::string ShortSeconds(double seconds) {
  const auto three_digits = [](double value, std::string_view unit) {
    return fmt::format("{:.{}f} {}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0, unit);
  };
  if (seconds < 0.9995e-3) return fmt::format("{:.0f} µs", seconds * 1e6);
  return seconds < 0.9995 ? three_digits(seconds * 1e3, "ms") : three_digits(seconds, "s");
}

}  // namespace dealproof
