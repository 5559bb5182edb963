// libdealproof.so, from a host that has Protobuf and our generated messages of its own.

#include <dealproof.h>
#include <gmock/gmock.h>
#include <google/protobuf/util/json_util.h>
#include <gtest/gtest.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <future>
#include <string>
#include <thread>
#include <vector>

#include "dealproof/v1/dealproof.pb.h"
#include "tests/support/messages.h"
#include "tests/support/shared_files.h"

namespace dealproof::testing {
namespace {

using ::testing::HasSubstr;

const char* const kWonGolf = R"({"instance": {"preset": "golf", "deal": "2"}})";
const char* const kLostGolf = R"({"instance": {"preset": "golf", "deal": "3"}})";
const char* const kEndlessSurvey =
    R"({"instance": {"preset": "golf"}, "firstDeal": "1", "lastDeal": "100000000"})";

struct Called {
  dealproof_code code = DEALPROOF_OK;
  std::vector<std::string> responses;
  std::string reason;
  std::string field;
  std::string message;
};

class Context {
 public:
  explicit Context(int threads = 1) { EXPECT_EQ(Set("threads", threads), DEALPROOF_OK); }

  dealproof_code Set(const char* limit, int64_t value) {
    return dealproof_set_limit(&*context_, limit, value, nullptr);
  }
  void Cancel() { dealproof_cancel(&*context_); }

  // `then` follows each response, and gives the callback's result.
  Called Call(const char* name, const std::string& request,
              dealproof_format format = DEALPROOF_JSON, const std::function<int()>& then = {}) {
    Called called;
    std::function<int(std::string)> take = [&](std::string response) {
      called.responses.push_back(std::move(response));
      return then ? then() : 0;
    };
    const auto callback = [](void* user, const char* response, size_t size) {
      EXPECT_EQ(response[size], '\0');
      return (*static_cast<decltype(take)*>(user))({response, size});
    };
    dealproof_error* error = nullptr;
    called.code = dealproof_call(&*context_, name, format, request.data(), request.size(), callback,
                                 &take, &error);
    EXPECT_EQ(error == nullptr, called.code == DEALPROOF_OK);
    if (error)
      called = {called.code, called.responses, error->reason, error->field, error->message};
    dealproof_error_free(error);
    return called;
  }

  // Those of the first deals of Golf, through the wire format.
  std::vector<Verdict> Survey(int deals) {
    auto request = Parsed<v1::SurveyRequest>(R"(instance { preset: "golf" } first_deal: "1")");
    request.set_last_deal(std::to_string(deals));
    v1::SurveyResponse all;
    for (const auto& bytes :
         Call("Survey", request.SerializeAsString(), DEALPROOF_WIRE).responses) {
      EXPECT_TRUE(all.MergeFromString(bytes));
    }
    std::vector<Verdict> verdicts;
    for (const v1::DealVerdict& judged : all.verdicts()) {
      const bool won = judged.verdict() == v1::VERDICT_WINNABLE;
      verdicts.push_back(won ? Verdict::kWinnable : Verdict::kUnwinnable);
      EXPECT_EQ(judged.deal(), std::to_string(verdicts.size()));
    }
    return verdicts;
  }

 private:
  std::unique_ptr<dealproof_context, void (*)(dealproof_context*)> context_ = {
      dealproof_context_new(), dealproof_context_free};
};

v1::Result SolvedByLibrary(Context& context, const std::string& request) {
  v1::SolveResponse response;
  const std::string json = context.Call("Solve", request).responses.at(0);
  EXPECT_TRUE(google::protobuf::util::JsonStringToMessage(json, &response).ok()) << json;
  return response.result();
}

TEST(CLibrary, KnowsEveryCallOfTheProto) {
  const auto& service = *v1::Instance::descriptor()->file()->service(0);
  for (int i = 0; i < service.method_count(); ++i) {
    const std::string name(service.method(i)->name());
    const Called called = Context().Call(name.c_str(), "", DEALPROOF_WIRE);
    EXPECT_TRUE(called.responses.size() == 1 || !called.field.empty()) << name << called.message;
  }
}

TEST(CLibrary, AWinInJsonIsVerifiedInWireBytes) {
  Context context;
  auto request = Parsed<v1::VerifyRequest>(R"(instance { preset: "golf" deal: "2" })");
  *request.mutable_play_order() = SolvedByLibrary(context, kWonGolf).play_order();
  v1::VerifyResponse response;
  ASSERT_TRUE(response.ParseFromString(
      context.Call("Verify", request.SerializeAsString(), DEALPROOF_WIRE).responses.at(0)));
  EXPECT_EQ(response.outcome(), v1::OUTCOME_WINS);
  EXPECT_EQ(SolvedByLibrary(context, kLostGolf).verdict(), v1::VERDICT_UNWINNABLE);
}

TEST(CLibrary, ErrorsNameTheCause) {
  Context context;
  const Called preset = context.Call("Solve", R"({"instance": {"preset": "gofl", "deal": "2"}})");
  EXPECT_EQ(preset.code, DEALPROOF_INVALID_ARGUMENT);
  EXPECT_EQ(preset.reason, "BAD_INPUT");
  EXPECT_EQ(preset.field, "instance.preset");
  EXPECT_THAT(preset.message, HasSubstr("did you mean 'golf'?"));
  EXPECT_THAT(context.Call("solve", kWonGolf).message, HasSubstr("did you mean 'Solve'?"));
  EXPECT_THAT(context.Call("Solve", "{").message, HasSubstr("ends too early"));
  EXPECT_THAT(context.Call("Solve", kWonGolf, DEALPROOF_WIRE).message,
              HasSubstr("not a valid SolveRequest"));
  EXPECT_THAT(context.Call("Solve", kWonGolf, dealproof_format()).message, HasSubstr("format"));
  EXPECT_EQ(dealproof_call(nullptr, nullptr, DEALPROOF_JSON, "{}", 2, nullptr, nullptr, nullptr),
            DEALPROOF_INVALID_ARGUMENT);
  EXPECT_EQ(context.Set("thread", 2), DEALPROOF_INVALID_ARGUMENT);
  EXPECT_EQ(context.Set("threads", 0), DEALPROOF_INVALID_ARGUMENT);
}

TEST(CLibrary, KeepsToItsLimits) {
  Context context;
  ASSERT_EQ(context.Set("instance_memory_bytes", 1 << 20), DEALPROOF_OK);
  EXPECT_EQ(context.Call("Encode", R"({"instance": {"preset": "the-game", "deal": "1"}})").reason,
            "CNF_TOO_LARGE");
  EXPECT_EQ(SolvedByLibrary(context, R"({"options": {"engine": "ENGINE_SEARCH"}, "instance":
                {"preset": "the-game", "deal": "1", "theGameRules": {"hand": 5}}})")
                .limit(),
            v1::LIMIT_MEMORY);
  ASSERT_EQ(context.Set("cards", 51), DEALPROOF_OK);
  EXPECT_THAT(context.Call("Solve", kWonGolf).message, HasSubstr("51"));
}

TEST(CLibrary, ThreadsChangeNoAnswer) {
  std::vector<Verdict> known = KnownVerdicts("golf");
  known.resize(200);
  Context shared(3);
  std::vector<std::future<std::vector<Verdict>>> surveys(4);
  for (auto& survey : surveys) survey = std::async([&] { return shared.Survey(200); });
  EXPECT_EQ(Context(1).Survey(200), known);
  for (auto& survey : surveys) EXPECT_EQ(survey.get(), known);

  // With play orders, few games are played ahead of the caller.
  const std::string games = R"({"instances": [{"preset": "golf"}], "firstDeal": "1",
      "lastDeal": "60", "player": "PLAYER_CASUAL", "withPlayOrders": true})";
  const auto total = [&](Context& context) {
    const std::string last = context.Call("Simulate", games).responses.back();
    return last.substr(last.find(R"("total":)"));
  };
  Context alone;
  EXPECT_EQ(total(shared), total(alone));

  const std::string levels = R"({"instance": {"preset": "tripeaks"}, "player": "PLAYER_CASUAL",
      "winRate": 0.5, "count": 4, "games": 50})";
  EXPECT_THAT(shared.Call("Generate", levels).responses,
              ::testing::AllOf(::testing::SizeIs(4), alone.Call("Generate", levels).responses));
}

TEST(CLibrary, TheCallbackEndsItsOwnCall) {
  for (const int threads : {1, 3}) {
    Context context(threads);
    const Called stopped = context.Call("Survey", kEndlessSurvey, DEALPROOF_JSON, [] { return 1; });
    EXPECT_EQ(stopped.code, DEALPROOF_CANCELLED);
    EXPECT_EQ(stopped.responses.size(), 1);
    EXPECT_EQ(context.Call("Survey", kEndlessSurvey, DEALPROOF_JSON, []() -> int { throw 7; }).code,
              DEALPROOF_INTERNAL);
    const auto inner = [&] { return context.Call("Solve", kLostGolf).code; };
    EXPECT_EQ(context.Call("Solve", kWonGolf, DEALPROOF_JSON, inner).code, DEALPROOF_OK);
  }
}

TEST(CLibrary, CancellingGivesNoVerdict) {
  Context context(2);
  auto solve = std::async(std::launch::async, [&] {
    return context.Call("Solve", R"({"options": {"encoding": "successor", "timeLimitSeconds": 1e6},
        "instance": {"preset": "the-game", "deal": "1", "theGameRules": {"hand": 5}}})");
  });
  auto survey =
      std::async(std::launch::async, [&] { return context.Call("Survey", kEndlessSurvey); });
  EXPECT_EQ(solve.wait_for(std::chrono::milliseconds(200)), std::future_status::timeout);
  context.Cancel();
  const Called solved = solve.get();
  EXPECT_EQ(solved.code, DEALPROOF_CANCELLED);
  EXPECT_THAT(solved.responses, ::testing::IsEmpty());
  EXPECT_EQ(survey.get().code, DEALPROOF_CANCELLED);
  EXPECT_EQ(context.Call("Solve", kWonGolf).code, DEALPROOF_CANCELLED);
}

std::vector<void (*)(int)> SignalHandlers() {
  std::vector<void (*)(int)> handlers;
  for (int number = 1; number < SIGRTMIN; ++number) {
    struct sigaction action = {};
    sigaction(number, nullptr, &action);
    handlers.push_back(action.sa_handler);
  }
  return handlers;
}

TEST(CLibrary, LeavesTheHostAlone) {
  const std::string by_sat =
      R"({"instance": {"preset": "golf", "deal": "2"}, "options": {"engine": "ENGINE_SAT"}})";
  const auto handlers = SignalHandlers();
  Context context(2);
  const uint64_t work = SolvedByLibrary(context, by_sat).statistics().work();
  // Each of these would change the search, print, or abort.
  setenv("CADICAL_PHASE", "0", 1);
  setenv("CADICAL_RESTART", "0", 1);
  setenv("CADICAL_API_TRACE", "/dev/stdout", 1);
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
  const uint64_t work_again = SolvedByLibrary(context, by_sat).statistics().work();
  const Called proved = context.Call("Prove", kLostGolf);
  const Called not_utf8 = context.Call("Solve", "\x0A\x03\x0A\x01\xFF", DEALPROOF_WIRE);
  const std::string printed = ::testing::internal::GetCapturedStdout();
  EXPECT_EQ(printed + ::testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(work_again, work);
  EXPECT_THAT(proved.responses.back(), HasSubstr(R"({"proof":)"));
  EXPECT_EQ(not_utf8.message, "instance.preset: is not UTF-8");
  EXPECT_STREQ(std::getenv("CADICAL_PHASE"), "0");
  EXPECT_EQ(SignalHandlers(), handlers);
}

}  // namespace
}  // namespace dealproof::testing
