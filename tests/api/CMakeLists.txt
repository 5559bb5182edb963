dealproof_test(api SOURCES by_name_test.cc calls_test.cc LIBRARIES dealproof_api)
