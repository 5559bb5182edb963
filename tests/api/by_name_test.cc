#include "api/by_name.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "games/rules/input_error.h"
#include "proto/instance_json.h"

namespace dealproof::testing {
namespace {

// The JSON of the responses, or the refusal.
std::string AnswerByName(std::string_view name, std::string_view json) {
  try {
    const api::NamedCall& call = api::CallNamed(name);
    const std::unique_ptr<google::protobuf::Message> request(call.request->New());
    ParseJson(json, *request);
    api::Host host;
    std::string answer;
    call.run(*request, {{}, host, {}}, [&](const auto& reply) { answer += ToJsonLine(reply); });
    return answer;
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(CallsByName, AreThoseOfTheProto) {
  const auto& service = *v1::Instance::descriptor()->file()->service(0);
  EXPECT_EQ(std::ssize(api::NamedCalls()), service.method_count());
  for (int i = 0; i < service.method_count(); ++i) {
    const api::NamedCall& call = api::CallNamed(service.method(i)->name());
    EXPECT_EQ(call.request->GetDescriptor(), service.method(i)->input_type());
    EXPECT_EQ(call.response->GetDescriptor(), service.method(i)->output_type());
  }
  EXPECT_TRUE(api::CallNamed("Survey").streams_responses);
  EXPECT_FALSE(api::CallNamed("Survey").streams_requests);
}

TEST(CallsByName, TakeJson) {
  EXPECT_THAT(AnswerByName("Solve", R"({"instance": {"preset": "golf", "deal": "2"},
                                        "options": {"satOptions": {"elim": 0, "walk": 0}}})"),
              ::testing::HasSubstr("VERDICT_WINNABLE"));
  EXPECT_EQ(AnswerByName("Slove", "{}"), "unknown call 'Slove'; did you mean 'Solve'?");
  EXPECT_EQ(AnswerByName("Solve", R"({"instance": {"deal": 2}})"),
            "instance.deal: a string is expected here; put the value in quotes");
  EXPECT_EQ(AnswerByName("Solve", R"({"preset": "golf"})"),
            "unknown key 'preset'; did you mean 'instance.preset'?");
  EXPECT_EQ(AnswerByName("Solve", "7"), "the JSON must be an object");
  EXPECT_EQ(AnswerByName("Solve", ""), "line 1: the JSON ends too early");
}

}  // namespace
}  // namespace dealproof::testing
