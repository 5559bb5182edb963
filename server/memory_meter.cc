#include "server/memory_meter.h"

#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

namespace dealproof {
namespace {

constexpr int64_t kReportEvery = 256 << 10;
// Smaller blocks are never refused: CaDiCaL asks for them at points where it cannot unwind.
constexpr size_t kLargeAllocation = 4 << 20;

std::atomic<int64_t> worker_memory = 0;

thread_local MemoryMeter* current_meter = nullptr;
thread_local int64_t unreported = 0;

void Count(void* block, int sign) {
  if (!current_meter) return;
  unreported += sign * static_cast<int64_t>(malloc_usable_size(block));
  if (std::abs(unreported) >= kReportEvery) current_meter->Add(std::exchange(unreported, 0));
}

void* Allocate(size_t size, std::align_val_t alignment = {}) noexcept {
  if (size >= kLargeAllocation && current_meter &&
      !current_meter->HasRoomFor(static_cast<int64_t>(size))) {
    return nullptr;
  }
  size = std::max<size_t>(size, 1);
  void* block = alignment == std::align_val_t() ? std::malloc(size)
                                                : memalign(static_cast<size_t>(alignment), size);
  Count(block, +1);
  return block;
}

void* OrThrow(void* block) {
  if (!block) throw std::bad_alloc();
  return block;
}

void Release(void* block) noexcept {
  Count(block, -1);
  std::free(block);
}

}  // namespace

void MemoryMeter::Add(int64_t bytes) {
  account_.held += bytes;
  peak_ = std::max<int64_t>(peak_, held_ += bytes);
}

MeteredScope::MeteredScope(MemoryMeter* meter) {
  current_meter = meter;
  unreported = 0;
}

MeteredScope::~MeteredScope() { current_meter = nullptr; }

MemoryMeter* MeteredScope::Current() { return current_meter; }

void CountWorkerMemory(int64_t bytes) {
  worker_memory += bytes;
  if (current_meter) current_meter->Add(bytes);
}

int64_t WorkerMemory() { return worker_memory; }

}  // namespace dealproof

// Every form is replaced, since a sanitizer's runtime would supply any that were left out.
using dealproof::Allocate;
using dealproof::OrThrow;
using dealproof::Release;
using std::align_val_t;
using std::nothrow_t;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved.
void* operator new(size_t size) { return OrThrow(Allocate(size)); }
void* operator new[](size_t size) { return OrThrow(Allocate(size)); }
void* operator new(size_t size, align_val_t to) { return OrThrow(Allocate(size, to)); }
void* operator new[](size_t size, align_val_t to) { return OrThrow(Allocate(size, to)); }
void* operator new(size_t size, const nothrow_t&) noexcept { return Allocate(size); }
void* operator new[](size_t size, const nothrow_t&) noexcept { return Allocate(size); }
void* operator new(size_t size, align_val_t to, const nothrow_t&) noexcept {
  return Allocate(size, to);
}
void* operator new[](size_t size, align_val_t to, const nothrow_t&) noexcept {
  return Allocate(size, to);
}
void operator delete(void* block) noexcept { Release(block); }
void operator delete[](void* block) noexcept { Release(block); }
void operator delete(void* block, size_t) noexcept { Release(block); }
void operator delete[](void* block, size_t) noexcept { Release(block); }
void operator delete(void* block, align_val_t) noexcept { Release(block); }
void operator delete[](void* block, align_val_t) noexcept { Release(block); }
void operator delete(void* block, size_t, align_val_t) noexcept { Release(block); }
void operator delete[](void* block, size_t, align_val_t) noexcept { Release(block); }
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
