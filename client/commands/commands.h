#pragma once

#include "client/command.h"

namespace dealproof {

extern const CommandEntry kSolveCommand;
extern const CommandEntry kVerifyCommand;
extern const CommandEntry kHintCommand;
extern const CommandEntry kAdviseCommand;
extern const CommandEntry kUiCommand;
extern const CommandEntry kSimulateCommand;
extern const CommandEntry kGenerateCommand;
extern const CommandEntry kDealCommand;
extern const CommandEntry kSurveyCommand;
extern const CommandEntry kMergeCommand;
extern const CommandEntry kConvertCommand;
extern const CommandEntry kEncodeCommand;
extern const CommandEntry kDecodeCommand;
extern const CommandEntry kCompareCommand;
extern const CommandEntry kReduceCommand;
extern const CommandEntry kDescribeCommand;
extern const CommandEntry kHealthCommand;

}  // namespace dealproof
