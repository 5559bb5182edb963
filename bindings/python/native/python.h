// What the files of the module dealproof._native share.
#pragma once

#define Py_LIMITED_API 0x030A0000  // One wheel serves Python 3.10 and all later ones.
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <structmember.h>

#include <memory>

namespace dealproof::python {

// Python's error is set.
struct Raised {};

struct Release {
  void operator()(PyObject* object) const { Py_DecRef(object); }
};
using Object = std::unique_ptr<PyObject, Release>;

// Takes what a function of Python's has made. Throws Raised if that is nothing.
inline Object Made(PyObject* object) {
  if (!object) throw Raised();
  return Object(object);
}

// The module's functions, which _native.pyi describes. They throw Raised.
Object Start(PyObject* arguments);
Object Take(PyObject* arguments);
Object Decode(PyObject* arguments);

// Has calls end with the interpreter, and stay behind at a fork.
void TieCallsToProcess();

}  // namespace dealproof::python
