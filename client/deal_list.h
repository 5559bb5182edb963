// A file of many deals, one to a line, as test sets come.
#pragma once

#include <string>
#include <vector>

#include "client/instance_flags.h"
#include "client/survey/spread.h"
#include "games/formats/lines.h"

namespace dealproof {

// The deals count from 1, in the order of the file. The flags must outlive it.
class DealList {
 public:
  // Lines after the first `most` deals are left out.
  DealList(std::string clean_text, const InstanceFlags& flags, size_t most = SIZE_MAX);
  DealList(const DealList&) = delete;

  size_t size() const { return lines_.size(); }

  // Throws InputError, naming the line, unless it is a whole deal.
  LoadedDeal Load(size_t number) const;

  // Throws InputError unless all lines are whole deals, all under the same rules.
  void Check() const;

  // Tells this list from others. Survey files store it.
  std::string Fingerprint() const;

 private:
  const std::string text_;
  const InstanceFlags& flags_;
  std::vector<TextLine> lines_;
};

// As RunSurvey, for the deals of a list.
void RunSurvey(Service& service, const SpreadSurvey& survey, const DealList& deals);

}  // namespace dealproof
