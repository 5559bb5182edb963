// A call's series on the pool.
#pragma once

#include "api/host.h"
#include "server/pool.h"

namespace dealproof {

// A worker takes items for one short slice and then waits for its caller's next turn, so a long
// series shares the pool with other calls. Workers pause when they are a window ahead of the
// consumer, which bounds memory and passes a slow reader's back-pressure on.
void RunSeries(Pool& pool, const std::string& caller, const api::Series& series,
               const StopSignal& stop);

}  // namespace dealproof
