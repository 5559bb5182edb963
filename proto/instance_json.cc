#include "proto/instance_json.h"

#include <fmt/format.h>
#include <google/protobuf/util/json_util.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

#include "games/formats/card_words.h"
#include "games/formats/json_text.h"
#include "games/rules/input_error.h"

namespace dealproof {
namespace {

using google::protobuf::Descriptor;
using google::protobuf::FieldDescriptor;

// "theGame.deck" for a key "deck" that stands one level too high; or nothing.
std::string InnerKey(const Descriptor& type, const std::string& name) {
  for (int i = 0; i < type.field_count(); ++i) {
    const Descriptor* inner = type.field(i)->message_type();
    if (inner && (inner->FindFieldByName(name) || inner->FindFieldByCamelcaseName(name))) {
      return fmt::format("{}.{}", type.field(i)->json_name(), name);
    }
  }
  return "";
}

// Walks the JSON beside the message's descriptor. Protobuf's parser decides what is valid, but its
// messages name no line and no near name, and it merges repeated keys without a word.
class KeyChecker : public nlohmann::json::json_sax_t {
 public:
  KeyChecker(std::string_view text, const Descriptor& type) : text_(text), type_(type) {}

  bool start_object(size_t /*size*/) override {
    const Descriptor* type = objects_.empty() ? &type_ : Field().message_type();
    if (!type) throw InputError(Path(), "an object is not expected here");
    objects_.push_back({type});
    return true;
  }

  bool key(std::string& name) override {
    Object& object = objects_.back();
    if (const FieldDescriptor* value = object.type->map_value()) {
      object.keys = {value};
      return true;
    }
    const FieldDescriptor* field = object.type->FindFieldByName(name);
    if (!field) field = object.type->FindFieldByCamelcaseName(name);
    if (field && std::ranges::find(object.keys, field) == object.keys.end()) {
      object.keys.push_back(field);
      return true;
    }
    std::vector<std::string> names(object.type->field_count());
    for (int i = 0; i < std::ssize(names); ++i) names[i] = object.type->field(i)->json_name();
    const std::string inner = InnerKey(*object.type, name);
    objects_.pop_back();
    if (!field && !inner.empty()) {
      throw InputError(Path(),
                       fmt::format("unknown key {}; did you mean '{}'?", Quoted(name), inner));
    }
    throw InputError(Path(), field ? fmt::format("the key {} appears twice", Quoted(name))
                                   : UnknownName("key", name, names));
  }

  bool string(std::string& value) override {
    const auto* type = Field().enum_type();
    if (!type || type->FindValueByName(value)) return true;
    std::vector<std::string> names;
    for (int i = 1; i < type->value_count(); ++i) names.emplace_back(type->value(i)->name());
    throw InputError(Path(), UnknownName("value", value, names));
  }

  bool end_object() override {
    objects_.pop_back();
    return true;
  }

  bool parse_error(size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& /*error*/) override {
    const std::string_view read = text_.substr(0, position - 1);
    const std::string where = fmt::format("line {}", 1 + std::ranges::count(read, '\n'));
    if (position > text_.size()) throw InputError(where, "the JSON ends too early");
    const std::string_view rest = text_.substr(read.size());
    throw InputError(where, "not valid JSON at " + Quoted(rest.substr(0, rest.find('\n', 1))));
  }

  bool start_array(size_t /*size*/) override {
    if (objects_.empty()) throw InputError("", "the JSON must be an object, not a list");
    // Protobuf's parser recurses. With this, the JSON nests no deeper than the messages do.
    if (std::exchange(objects_.back().in_list, true)) {
      throw InputError(Path(), "a list within a list is not expected here");
    }
    return true;
  }
  bool end_array() override {
    objects_.back().in_list = false;
    return true;
  }
  bool null() override {
    // Protobuf's parser would drop it, and with it a card.
    if (!objects_.empty() && objects_.back().in_list) throw UnseenCard(Path(), "null");
    return true;
  }
  bool boolean(bool /*value*/) override { return Unquoted(); }
  bool number_integer(int64_t /*value*/) override { return Unquoted(); }
  bool number_unsigned(uint64_t /*value*/) override { return Unquoted(); }
  bool number_float(double /*value*/, const std::string& /*text*/) override { return Unquoted(); }
  bool binary(binary_t& /*value*/) override { return true; }

 private:
  struct Object {
    const Descriptor* type;
    std::vector<const FieldDescriptor*> keys;  // The last is the one being read.
    bool in_list = false;
  };

  // The one whose value is being read.
  const FieldDescriptor& Field() const {
    if (objects_.empty()) throw InputError("", "the JSON must be an object");
    return *objects_.back().keys.back();
  }

  bool Unquoted() const {
    if (Field().cpp_type() != FieldDescriptor::CPPTYPE_STRING) return true;
    throw InputError(Path(), "a string is expected here; put the value in quotes");
  }

  std::string Path() const {
    std::string path;
    for (const Object& object : objects_) {
      path.append(path.empty() ? "" : ".").append(object.keys.back()->name());
    }
    return path;
  }

  std::string_view text_;
  const Descriptor& type_;
  std::vector<Object> objects_;
};

}  // namespace

void ParseJson(std::string_view text, google::protobuf::Message& message) {
  KeyChecker checker(text, *message.GetDescriptor());
  nlohmann::json::sax_parse(text.begin(), text.end(), &checker);
  const auto status =
      google::protobuf::util::JsonStringToMessage({text.data(), text.size()}, &message);
  if (status.ok()) return;
  const std::string_view cause(status.message().data(), status.message().size());
  constexpr size_t kLongestCause = 200;
  throw InputError("", fmt::format("not a valid {}: {}", message.GetDescriptor()->name(),
                                   Printable(cause.substr(0, cause.find('\n')), kLongestCause)));
}

v1::Instance ParseInstanceJson(std::string_view clean_text) {
  v1::Instance message;
  ParseJson(BareJson(clean_text), message);
  return message;
}

std::string ToJson(const google::protobuf::Message& message) {
  constexpr size_t kLargestIndented = size_t{1} << 20;
  const std::string line = ToJsonLine(message);
  return line.size() > kLargestIndented ? line : nlohmann::ordered_json::parse(line).dump(2) + '\n';
}

std::string ToJsonLine(const google::protobuf::Message& message) {
  std::string json;
  const auto status = google::protobuf::util::MessageToJsonString(message, &json);
  if (!status.ok()) throw std::runtime_error("cannot write JSON: " + status.ToString());
  return json + '\n';
}

}  // namespace dealproof
