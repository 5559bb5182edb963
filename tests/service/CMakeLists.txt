dealproof_test(service
  SOURCES api_test.cc json_test.cc load_test.cc operation_test.cc queue_test.cc
    resources_test.cc surroundings_test.cc worker_test.cc
  LIBRARIES dealproof_process_support dealproof_server nlohmann_json::nlohmann_json)
