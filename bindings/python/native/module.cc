#include <exception>

#include "bindings/python/native/python.h"

namespace dealproof::python {
namespace {

// There is no catch(...): Python ends a daemon thread by unwinding it.
template <Object (*kFunction)(PyObject*)>
PyObject* ForPython(PyObject* /*module*/, PyObject* arguments) {
  try {
    return kFunction(arguments).release();
  } catch (const Raised&) {
    return nullptr;
  } catch (const std::bad_alloc&) {
    return PyErr_NoMemory();
  } catch (const std::exception& error) {
    return PyErr_Format(PyExc_RuntimeError, "%s", error.what());
  }
}

PyMethodDef functions[] = {{"start", ForPython<Start>, METH_VARARGS},
                           {"take", ForPython<Take>, METH_VARARGS},
                           {"decode", ForPython<Decode>, METH_VARARGS},
                           {}};
PyModuleDef definition = {PyModuleDef_HEAD_INIT, "dealproof._native", nullptr, -1, functions};

}  // namespace
}  // namespace dealproof::python

PyMODINIT_FUNC PyInit__native() {
  dealproof::python::TieCallsToProcess();
  return PyModule_Create(&dealproof::python::definition);
}
