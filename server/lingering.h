// Lets a peer read its last answer before the connection is closed.
//
// After a GOAWAY, gRPC shuts a socket both ways as soon as the last answer is written. The kernel
// meets the peer's next frame, such as a WINDOW_UPDATE, with a reset, and what the peer has not yet
// read is lost. No retry policy covers an answer that has begun. gRPC has no setting for this, so a
// program that links this file has a shutdown() that only stops writing, and holds the socket open.
#pragma once

namespace dealproof {

// Closes the held sockets whose peer has left, or has taken nothing for a second. Returns whether
// any is still held.
bool CloseLingeringSockets();

}  // namespace dealproof
