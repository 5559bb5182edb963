// Line and scatter plots as SVG that stands alone or sits in a page.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace dealproof {

enum class AxisScale {
  kCount,    // Linear, from 0.
  kSize,     // Logarithmic, with a tick at each value.
  kNumber,   // Logarithmic.
  kSeconds,  // Logarithmic, with a dashed line at Plot::time_limit.
};

struct PlotAxis {
  std::string label;
  AxisScale scale = AxisScale::kCount;
};

struct PlotPoint {
  double x = 0;
  double y = 0;
  bool hollow = false;  // Undecided.
};

struct PlotSeries {
  std::string name;
  int style = 0;  // Picks the colour and the marker.
  std::vector<PlotPoint> points;
};

struct Plot {
  std::string title;
  PlotAxis x;
  PlotAxis y;
  std::vector<PlotSeries> series;
  double time_limit = 0;
  bool lines = true;  // Joins the points of each series.
};

// With two axes of seconds, both get the same range and a diagonal.
std::string DrawPlot(const Plot& plot);

// Three digits and a unit: "840 µs", "12.5 ms", "3.20 s".
std::string ShortSeconds(double seconds);

}  // namespace dealproof
