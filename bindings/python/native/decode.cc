// Responses from the wire format to Python's objects, as a Schema of _schema.py directs. In Python
// itself this would take as long as solving a deal.

#include <bit>
#include <cstdint>
#include <string_view>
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

Object DecodeMessage(PyObject* schema, std::string_view bytes);

Object Converted(PyObject* field, long kind, const Value& value) {
  const auto text = [&] {
    return Made(PyUnicode_FromStringAndSize(value.bytes.data(), value.bytes.size()));
  };
  switch (kind) {
    case kBool:
      return Made(PyBool_FromLong(value.number != 0));
    case kInt32:
    case kInt64:
      return Made(PyLong_FromLongLong(static_cast<int64_t>(value.number)));
    case kUint32:
    case kUint64:
      return Made(PyLong_FromUnsignedLongLong(value.number));
    case kEnum:
      return Made(
          PyObject_GetItem(PyTuple_GetItem(field, kDetail), &*Converted(field, kInt32, value)));
    case kDouble:
      return Made(PyFloat_FromDouble(std::bit_cast<double>(value.number)));
    case kString:
      return text();
    case kBytes:
      return Made(PyBytes_FromStringAndSize(value.bytes.data(), value.bytes.size()));
    case kDeal:
      return Made(PyNumber_Long(&*text()));
    default:
      return DecodeMessage(PyTuple_GetItem(field, kDetail), value.bytes);
  }
}

// Puts a value in `slot`, or adds it to the list there.
void Store(PyObject* field, uint64_t type, Value value, Object& slot) {
  const long kind = PyLong_AsLong(PyTuple_GetItem(field, kKind));
  const WireType expected = kind < kDouble ? kVarint : kind == kDouble ? kFixed64 : kDelimited;
  const bool repeated = PyTuple_GetItem(field, kRepeated) == Py_True;
  const bool packed = repeated && type == kDelimited && expected != kDelimited;
  if (type != expected && !packed) RefuseResponse();
  if (!repeated) {
    slot = Converted(field, kind, value);
    return;
  }
  if (!slot) slot = Made(PyList_New(0));
  const auto append = [&](const Value& item) {
    if (PyList_Append(&*slot, &*Converted(field, kind, item)) != 0) throw Raised();
  };
  if (!packed) append(value);
  while (packed && !value.bytes.empty()) append(CutValue(value.bytes, expected));
}

Object DefaultOf(PyObject* field) {
  PyObject* const given = PyTuple_GetItem(field, kDefault);
  return Made(PyCallable_Check(given) ? PyObject_CallNoArgs(given) : Py_NewRef(given));
}

Object DecodeMessage(PyObject* schema, std::string_view bytes) {
  PyObject* const fields = PyTuple_GetItem(schema, kFieldsByNumber);
  std::vector<Object> values(PyTuple_Size(fields));
  while (!bytes.empty()) {
    const uint64_t tag = CutVarint(bytes);
    const Value value = CutValue(bytes, tag % 8);
    const uint64_t number = tag / 8;
    // A later version's fields are passed over.
    PyObject* const field = number < values.size() ? PyTuple_GetItem(fields, number) : Py_None;
    if (field != Py_None) Store(field, tag % 8, value, values[number]);
  }
  auto* const type = reinterpret_cast<PyTypeObject*>(PyTuple_GetItem(schema, kClass));
  Object message = Made(PyType_GenericAlloc(type, 0));
  for (size_t number = 1; number < values.size(); ++number) {
    PyObject* const field = PyTuple_GetItem(fields, number);
    if (field == Py_None) continue;
    const Object value = values[number] ? std::move(values[number]) : DefaultOf(field);
    if (PyObject_SetAttr(&*message, PyTuple_GetItem(field, kName), &*value) != 0) throw Raised();
  }
  return message;
}

}  // namespace

Object Decode(PyObject* arguments) {
  PyObject* schema = nullptr;
  const char* bytes = nullptr;
  Py_ssize_t size = 0;
  if (!PyArg_ParseTuple(arguments, "O!y#", &PyTuple_Type, &schema, &bytes, &size)) throw Raised();
  return DecodeMessage(schema, {bytes, static_cast<size_t>(size)});
}

}  // namespace dealproof::python
