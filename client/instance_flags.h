// The flags that say which deal, under which rules.
#pragma once

#include <string>

#include "client/command.h"
#include "client/service.h"
#include "games/deals/deal_number.h"
#include "proto/instance_proto.h"

namespace dealproof {

// A deal that the client has read and validated, so that errors can name the user's file.
struct LoadedDeal {
  std::string title;  // "golf, deal 2", or the file's name.
  Resolved resolved;
  v1::Instance message;      // What to send.
  bool hides_cards = false;  // It is for a command that shows only what the player sees.

  const Instance& instance() const { return resolved.instance; }
  Game game() const { return GameOf(resolved.instance); }

  // Adds what was assumed in reading the file, which the service has not seen.
  void AddNotes(v1::Rules& rules) const;
  // On standard error, where the warnings among them have been since the file was read.
  void PrintNotes() const;
};

// Throws ServiceError if the instance has a rule that the server is too old to know, and so would
// pass over.
void RequireKnownRules(const ServiceFlags& service, const v1::Instance& instance);

struct DealRange {
  DealNumber first = 0;  // 0: not given.
  DealNumber last = 0;

  DealNumber size() const { return last + 1 - first; }
};

// "A..B", or one number. Throws InputError.
DealRange ParseDealRange(std::string_view text);

class InstanceFlags {
 public:
  // FILE and --deal, and then the three below.
  void Declare(Flags& flags);
  // --layout and --stock, for deal numbers.
  void DeclareLayout(Flags& flags);
  // --format, and the flags that state a text's order.
  void DeclareFormat(Flags& flags);
  // --preset, the rule flags, and the limits on an instance's size.
  void DeclareRules(Flags& flags);

  // For a command that does not need every card.
  void AllowUnseenCards() { unseen_ = UnseenCards::kAllowed; }

  // The preset and the rule flags, without cards.
  const v1::Instance& rules() const { return rules_; }
  // The same with the layout, for a call that deals its own cards.
  v1::Instance dealing() const;
  const std::string& layout_file() const { return layout_file_; }
  // Throws InputError if a layout or a stock was given.
  void RefuseLayout() const;
  const v1::TextOrder& order() const { return order_; }
  const InstanceLimits& limits() const { return limits_; }

  // These throw InputError. Load takes FILE or --deal, whichever was given.
  LoadedDeal Load() const;
  LoadedDeal LoadFile(const std::string& path) const;
  // For a file that has been read.
  LoadedDeal LoadFile(const std::string& path, const std::string& text) const;
  LoadedDeal LoadText(std::string text, std::string title) const;
  LoadedDeal LoadDeal(DealNumber number) const;

 private:
  template <typename Options>
  void DeclareRule(Flags& flags, const Rule<Options>& rule);

  std::string file_;
  std::string format_;
  std::string layout_file_;
  v1::Layout layout_;
  DealNumber deal_ = 0;
  v1::TextOrder order_;
  v1::Instance rules_;
  InstanceLimits limits_;
  UnseenCards unseen_ = UnseenCards::kRefused;
};

}  // namespace dealproof
