// Responses from the wire format to Python's objects, as a Schema of _schema.py directs. In Python
// itself this would take as long as solving a deal.

#include <bit>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

#include "bindings/python/native/python.h"

namespace dealproof::python {
namespace {

// These three follow _schema.py.
enum Kind {
  kBool,
  kInt32,
  kInt64,
  kUint32,
  kUint64,
  kEnum,
  kDouble,
  kString,
  kBytes,
  kDeal,
  kMessage
};
enum FieldItem { kName, kKind, kRepeated, kDefault, kDetail };
enum SchemaItem { kClass, kFieldsByNumber };

enum WireType { kVarint = 0, kFixed64 = 1, kDelimited = 2, kFixed32 = 5 };

[[noreturn]] void RefuseResponse() {
  PyErr_SetString(PyExc_ValueError, "the response is not a valid message");
  throw Raised();
}

// These three take what they return off the front of `bytes`.
std::string_view Cut(std::string_view& bytes, uint64_t size) {
  if (size > bytes.size()) RefuseResponse();
  const std::string_view front = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return front;
}

uint64_t CutVarint(std::string_view& bytes) {
  uint64_t value = 0;
  for (int shift = 0; shift < 64; shift += 7) {
    const uint64_t byte = static_cast<uint8_t>(Cut(bytes, 1)[0]);
    value |= (byte & 0x7F) << shift;
    if (byte < 0x80) return value;
  }
  RefuseResponse();
}

// A number, or the bytes of a text, a message or a packed list.
struct Value {
  uint64_t number = 0;
  std::string_view bytes;
};

Value CutValue(std::string_view& bytes, uint64_t type) {
  if (type == kVarint) return {CutVarint(bytes)};
  if (type == kDelimited) return {0, Cut(bytes, CutVarint(bytes))};
  if (type != kFixed64 && type != kFixed32) RefuseResponse();
  Value value;
  for (int shift = 0; shift < (type == kFixed64 ? 64 : 32); shift += 8) {
    value.number |= uint64_t{static_cast<uint8_t>(Cut(bytes, 1)[0])} << shift;
  }
  return value;
}

// A Schema, read once. The objects belong to the Schema, which is kept for good.
struct Layout {
  struct Field {
    Py_ssize_t offset = 0;  // Of its slot in an object; 0 for a number that has no field.
    long kind = kBool;
    bool repeated = false;
    PyObject* initial = nullptr;
    PyObject* detail = nullptr;
    const Layout* message = nullptr;
  };

  PyTypeObject* type = nullptr;
  std::vector<Field> by_number;
};

Py_ssize_t OffsetOfSlot(PyTypeObject* type, PyObject* name) {
  const auto* slot = static_cast<const PyMemberDef*>(PyType_GetSlot(type, Py_tp_members));
  for (; slot && slot->name; ++slot) {
    if (PyUnicode_CompareWithASCIIString(name, slot->name) == 0) return slot->offset;
  }
  throw std::logic_error("the class of a message lacks the slot of a field");
}

const Layout& LayoutOf(PyObject* schema) {
  static std::map<PyObject*, Layout> layouts;  // The GIL guards it.
  if (const auto known = layouts.find(schema); known != layouts.end()) return known->second;
  PyObject* const fields = PyTuple_GetItem(schema, kFieldsByNumber);
  Layout layout = {reinterpret_cast<PyTypeObject*>(PyTuple_GetItem(schema, kClass)),
                   std::vector<Layout::Field>(PyTuple_Size(fields))};
  for (Py_ssize_t number = 0; number < PyTuple_Size(fields); ++number) {
    PyObject* const field = PyTuple_GetItem(fields, number);
    if (field == Py_None) continue;
    const long kind = PyLong_AsLong(PyTuple_GetItem(field, kKind));
    PyObject* const detail = PyTuple_GetItem(field, kDetail);
    layout.by_number[number] = {OffsetOfSlot(layout.type, PyTuple_GetItem(field, kName)),
                                kind,
                                PyTuple_GetItem(field, kRepeated) == Py_True,
                                PyTuple_GetItem(field, kDefault),
                                detail,
                                kind == kMessage ? &LayoutOf(detail) : nullptr};
  }
  return layouts[Py_NewRef(schema)] = std::move(layout);
}

Object DecodeMessage(const Layout& layout, std::string_view bytes);

Object Converted(const Layout::Field& field, const Value& value) {
  const auto integer = [&] {
    return Made(PyLong_FromLongLong(static_cast<int64_t>(value.number)));
  };
  const auto text = [&] {
    return Made(PyUnicode_FromStringAndSize(value.bytes.data(), value.bytes.size()));
  };
  switch (field.kind) {
    case kBool:
      return Made(PyBool_FromLong(value.number != 0));
    case kInt32:
    case kInt64:
      return integer();
    case kUint32:
    case kUint64:
      return Made(PyLong_FromUnsignedLongLong(value.number));
    case kEnum:
      return Made(PyObject_GetItem(field.detail, &*integer()));
    case kDouble:
      return Made(PyFloat_FromDouble(std::bit_cast<double>(value.number)));
    case kString:
      return text();
    case kBytes:
      return Made(PyBytes_FromStringAndSize(value.bytes.data(), value.bytes.size()));
    case kDeal:
      return Made(PyNumber_Long(&*text()));
    default:
      return DecodeMessage(*field.message, value.bytes);
  }
}

// Puts a value in `slot`, or adds it to the list there.
void Store(const Layout::Field& field, uint64_t type, Value value, PyObject*& slot) {
  const WireType expected = field.kind < kDouble    ? kVarint
                            : field.kind == kDouble ? kFixed64
                                                    : kDelimited;
  const bool packed = field.repeated && type == kDelimited && expected != kDelimited;
  if (type != expected && !packed) RefuseResponse();
  if (!field.repeated) {
    Py_XDECREF(std::exchange(slot, Converted(field, value).release()));
    return;
  }
  if (!slot) slot = Made(PyList_New(0)).release();
  const auto append = [&](const Value& item) {
    if (PyList_Append(slot, &*Converted(field, item)) != 0) throw Raised();
  };
  if (!packed) append(value);
  while (packed && !value.bytes.empty()) append(CutValue(value.bytes, expected));
}

Object DecodeMessage(const Layout& layout, std::string_view bytes) {
  Object message = Made(PyType_GenericAlloc(layout.type, 0));  // Its slots are null.
  const auto slot = [&](const Layout::Field& field) -> PyObject*& {
    return *reinterpret_cast<PyObject**>(reinterpret_cast<char*>(&*message) + field.offset);
  };
  while (!bytes.empty()) {
    const uint64_t tag = CutVarint(bytes);
    const Value value = CutValue(bytes, tag % 8);
    // A later version's fields are passed over.
    if (tag / 8 >= layout.by_number.size()) continue;
    const Layout::Field& field = layout.by_number[tag / 8];
    if (field.offset != 0) Store(field, tag % 8, value, slot(field));
  }
  for (const Layout::Field& field : layout.by_number) {
    if (field.offset == 0 || slot(field)) continue;
    const bool is_class = PyType_Check(field.initial);
    slot(field) =
        Made(is_class ? PyObject_CallNoArgs(field.initial) : Py_NewRef(field.initial)).release();
  }
  return message;
}

}  // namespace

Object Decode(PyObject* arguments) {
  PyObject* schema = nullptr;
  const char* bytes = nullptr;
  Py_ssize_t size = 0;
  if (!PyArg_ParseTuple(arguments, "O!y#", &PyTuple_Type, &schema, &bytes, &size)) throw Raised();
  return DecodeMessage(LayoutOf(schema), {bytes, static_cast<size_t>(size)});
}

}  // namespace dealproof::python
