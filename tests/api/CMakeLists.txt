dealproof_test(api SOURCES calls_test.cc LIBRARIES dealproof_api)
