#include "bindings/c/wire.h"

#include <google/protobuf/unknown_field_set.h>

#include <nlohmann/json.hpp>
#include <string>

#include "games/rules/input_error.h"

namespace dealproof {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;
using google::protobuf::UnknownField;

bool IsUtf8(std::string_view text) {
  try {
    return !nlohmann::json(text).dump().empty();
  } catch (const nlohmann::json::type_error&) {
    return false;
  }
}

// Protobuf's parser refuses a string that is not UTF-8, but also says so on the host's standard
// error, and can be silenced only for the whole process. False if the bytes are no message at all.
bool CheckStrings(std::string_view bytes, const Descriptor& type, const std::string& prefix) {
  google::protobuf::UnknownFieldSet values;
  if (!values.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) return false;
  for (int i = 0; i < values.field_count(); ++i) {
    const UnknownField& value = values.field(i);
    const FieldDescriptor* field = type.FindFieldByNumber(value.number());
    if (!field || value.type() != UnknownField::TYPE_LENGTH_DELIMITED) continue;
    const std::string path = prefix + std::string(field->name());
    if (field->type() == FieldDescriptor::TYPE_STRING && !IsUtf8(value.length_delimited())) {
      throw InputError(path, "is not UTF-8");
    }
    const Descriptor* inner = field->message_type();
    if (inner && !CheckStrings(value.length_delimited(), *inner, path + ".")) return false;
  }
  return true;
}

}  // namespace

void ParseWire(std::string_view bytes, google::protobuf::Message& message) {
  const Descriptor& type = *message.GetDescriptor();
  if (!CheckStrings(bytes, type, "") ||
      !message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()))) {
    throw InputError("", "the request is not a valid " + std::string(type.name()));
  }
}

}  // namespace dealproof
