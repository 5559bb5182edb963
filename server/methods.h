// The calls that the server offers, by gRPC and by HTTP.
#pragma once

#include <span>

#include "server/call.h"

// A line for each RPC of the proto: its function in api/calls.h, and its ApiMethod::Shape. It is a
// macro because gRPC's generated service takes an override of each name.
#define DEALPROOF_METHODS(METHOD) \
  METHOD(Solve, kUnary)           \
  METHOD(SolveBatch, kBatch)      \
  METHOD(Verify, kUnary)          \
  METHOD(Encode, kStream)         \
  METHOD(Decode, kUnary)          \
  METHOD(Prove, kStream)          \
  METHOD(Certify, kStream)        \
  METHOD(Analyze, kUnary)         \
  METHOD(Advise, kUnary)          \
  METHOD(Simulate, kStream)       \
  METHOD(Generate, kStream)       \
  METHOD(Deal, kStream)           \
  METHOD(Survey, kStream)         \
  METHOD(Describe, kAtOnce)

namespace dealproof {

std::span<const ApiMethod> ApiMethods();

// Null if there is none.
const ApiMethod* FindMethod(std::string_view name);

}  // namespace dealproof
