#include "solver/odds/golf/narrowing.h"

#include <array>
#include <ranges>
#include <utility>

namespace dealproof::odds {
namespace {

// A word for each rank.
using ByRank = std::array<Lanes, Tableaux::kTops>;

constexpr Lanes kAllLanes = (Lanes{1} << Tableaux::kMostLanes) - 1;

template <bool kWild>
class Narrowing {
 public:
  Narrowing(const GolfView& view, const Tableaux& tableaux, Stages& stages, Effort& effort)
      : view_(view), tableaux_(tableaux), stages_(stages), effort_(effort) {
    Hold(tableaux.bytes() + tableaux.rows() * (sizeof(ByRank) + 2 * sizeof(Lanes)));
    by_rank_.resize(tableaux.rows());
    any_.resize(tableaux.rows());
    allowed_.resize(tableaux.rows());
    for (int rank = 1; rank <= view.table().plain_ranks(); ++rank) {
      std::ranges::copy(view.table().RanksOn(rank), ranks_on_[rank].begin());
      std::ranges::copy(view.table().TopsFor(rank).subspan(1), tops_for_[rank].begin());
    }
  }

  // Few tableaux can be reached early, and few can be won late. So each direction starts at its own
  // end, and in the far half it looks only at what the other has left.
  size_t Run() {
    const int layers = static_cast<int>(stages_.size());
    const int middle = (layers + 1) / 2;
    for (int layer = 0; layer < middle; ++layer) {
      for (Stage& stage : stages_[layer]) KeepReachable(stage, layer);
    }
    std::vector<std::vector<Lanes>> by_drawing(stages_.back().size());
    for (int layer = layers - 1; layer >= 0; --layer) {
      std::vector<std::vector<Lanes>> before(layer > 0 ? stages_[layer - 1].size() : 0);
      for (size_t s = 0; s < by_drawing.size(); ++s) {
        KeepWinnable(stages_[layer][s], by_drawing[s]);
        PassBack(stages_[layer][s], layer, before);
        held_ -= std::exchange(by_drawing[s], {}).size() * sizeof(Lanes);
      }
      by_drawing = std::move(before);
    }
    for (int layer = middle; layer < layers; ++layer) {
      for (Stage& stage : stages_[layer]) KeepReachable(stage, layer);
    }
    size_t bytes = tableaux_.bytes();
    for (const Stage& stage : stages_ | std::views::join) {
      bytes += sizeof(Stage) + stage.tableaux.size() * sizeof(RowLanes);
    }
    return bytes;
  }

 private:
  // The move table at a fixed length, for the inner loops. A 0 pads it, and that word is never
  // read. The wild rank's own lists are too long for it.
  using ShortLists = std::array<std::array<uint8_t, kWild ? 3 : 2>, Tableaux::kTops>;

  bool IsWild(int rank) const { return kWild && rank == view_.table().wild(); }

  static void AddTo(ByRank& words, const auto& ranks, Lanes lanes) {
#pragma GCC unroll 3
    for (const int rank : ranks) words[rank] |= lanes;
  }

  void Hold(size_t bytes) { effort_.RequireMemory(held_ += bytes); }

  void Replace(Stage& stage) {
    held_ -= stage.tableaux.size() * sizeof(RowLanes);
    Hold(kept_.size() * sizeof(RowLanes));
    stage.tableaux = std::vector(kept_.begin(), kept_.end());
    stage.narrowed = true;
    kept_.clear();
  }

  // Here by_rank_ says where a card of each rank would fit.
  void Arrive(int row, Lanes lanes, int top) {
    any_[row] |= lanes;
    if (IsWild(top)) return AddTo(by_rank_[row], view_.table().RanksOn(top), lanes);
    AddTo(by_rank_[row], ranks_on_[top], lanes);
  }

  void KeepReachable(Stage& stage, int layer) {
    if (stage.narrowed && stage.tableaux.empty()) return;
    std::ranges::fill(allowed_, stage.narrowed ? 0 : kAllLanes);
    for (const RowLanes some : stage.tableaux) allowed_[some.row()] = some.lanes();
    if (layer == 0) {
      any_[0] = 1;
      for (const int rank : view_.table().RanksOn(view_.top())) by_rank_[0][rank] = 1;
    }
    for (const Stage::Draw draw : stage.draws) {
      const std::vector<RowLanes>& before = stages_[layer - 1][draw.from].tableaux;
      effort_.Spend(before.size() / 8);
      for (const RowLanes some : before) {
        Arrive(some.row(), some.lanes() & allowed_[some.row()], draw.rank);
      }
    }
    for (int row = 0; row < tableaux_.rows(); ++row) {
      if (any_[row] != 0) PlayOn(row);
    }
    effort_.Spend(tableaux_.rows() / 16 + 2 * kept_.size());
    Replace(stage);
  }

  void PlayOn(int row) {
    ByRank& fits = by_rank_[row];
    std::array<Lanes, Tableaux::kMostLanes> done;
    std::fill_n(done.begin(), tableaux_.lane_cards().size(), 0);
    for (Lanes fresh = 1; std::exchange(fresh, 0) != 0;) {
      for (Lanes* known = done.data(); const Tableaux::LaneCard& card : tableaux_.lane_cards()) {
        const Lanes after = (fits[card.rank] & card.exposed) << card.shift & allowed_[row];
        fresh |= after ^ std::exchange(*known++, after);
        Arrive(row, after, card.rank);
      }
    }
    for (const Tableaux::Move move : tableaux_.RowMoves(row)) {
      Arrive(move.to, fits[move.rank] & allowed_[move.to], move.rank);
    }
    kept_.emplace_back(row, std::exchange(any_[row], 0));
    fits = {};
  }

  // Here by_rank_ says where the game can be won with each rank on the foundation.
  void KeepWinnable(Stage& stage, const std::vector<Lanes>& by_drawing) {
    const auto look_at = [&](int row, Lanes allowed) {
      Lanes won = by_drawing.empty() ? 0 : by_drawing[row];
      if (row == tableaux_.empty().row) won |= Lanes{1} << tableaux_.empty().lane;
      LookAhead(row, won & allowed, allowed);
    };
    for (const RowLanes some : stage.tableaux | std::views::reverse) {
      look_at(some.row(), some.lanes());
    }
    for (int row = tableaux_.rows() - 1; !stage.narrowed && row >= 0; --row)
      look_at(row, kAllLanes);
    effort_.Spend((stage.narrowed ? stage.tableaux.size() : tableaux_.rows()) / 3 +
                  2 * kept_.size());
    std::ranges::reverse(kept_);
    Replace(stage);
  }

  void LookAhead(int row, Lanes by_drawing, Lanes allowed) {
    Lanes any = by_drawing;
    for (const Tableaux::Move move : tableaux_.RowMoves(row)) any |= any_[move.to] & allowed;
    if (any == 0) return;
    ByRank& wins = by_rank_[row];
    wins.fill(any = by_drawing);
    const auto win_by = [&](int rank, Lanes lanes) {
      any |= lanes;
      if (IsWild(rank)) return AddTo(wins, view_.table().TopsFor(rank), lanes);
      AddTo(wins, tops_for_[rank], lanes);
    };
    for (const Tableaux::Move move : tableaux_.RowMoves(row)) {
      win_by(move.rank, by_rank_[move.to][move.rank] & allowed);
    }
    std::array<Lanes, Tableaux::kMostLanes> done;
    std::fill_n(done.begin(), tableaux_.lane_cards().size(), 0);
    for (Lanes fresh = any; std::exchange(fresh, 0) != 0;) {
      Lanes* known = done.data();
      for (const Tableaux::LaneCard& card : tableaux_.lane_cards() | std::views::reverse) {
        const Lanes before = wins[card.rank] >> card.shift & card.exposed & allowed;
        fresh |= before ^ std::exchange(*known++, before);
        win_by(card.rank, before);
      }
    }
    any_[row] = any;
    if (any != 0) kept_.emplace_back(row, any);
  }

  // Tells the stages before where drawing can win, and clears what KeepWinnable found.
  void PassBack(const Stage& stage, int layer, std::vector<std::vector<Lanes>>& before) {
    if (stage.tableaux.empty()) return;
    for (const Stage::Draw draw : stage.draws) {
      const Stage& from = stages_[layer - 1][draw.from];
      if (from.narrowed && from.tableaux.empty()) continue;
      std::vector<Lanes>& by_drawing = before[draw.from];
      if (by_drawing.empty()) Hold(tableaux_.rows() * sizeof(Lanes));
      by_drawing.resize(tableaux_.rows());
      effort_.Spend(stage.tableaux.size() / 16);
      for (const RowLanes some : stage.tableaux) {
        by_drawing[some.row()] |= by_rank_[some.row()][draw.rank];
      }
    }
    for (const RowLanes some : stage.tableaux) {
      by_rank_[some.row()] = {};
      any_[some.row()] = 0;
    }
  }

  const GolfView& view_;
  const Tableaux& tableaux_;
  Stages& stages_;
  Effort& effort_;
  size_t held_ = 0;
  ShortLists ranks_on_ = {};
  ShortLists tops_for_ = {};
  // For each row, at the stage in hand. The first two are zero between stages.
  std::vector<ByRank> by_rank_;
  std::vector<Lanes> any_;
  std::vector<Lanes> allowed_;
  std::vector<RowLanes> kept_;
};

}  // namespace

size_t Narrow(const GolfView& view, const Tableaux& tableaux, Stages& stages, Effort& effort) {
  return view.table().wild() == 0 ? Narrowing<false>(view, tableaux, stages, effort).Run()
                                  : Narrowing<true>(view, tableaux, stages, effort).Run();
}

}  // namespace dealproof::odds
