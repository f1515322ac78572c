find_package(nlohmann_json 3.11 REQUIRED)

add_library(jobgate-fuzz-targets STATIC)
jobgate_add_folders(jobgate-fuzz-targets targets)
target_link_libraries(jobgate-fuzz-targets PUBLIC jobgate-test-support jobgate-cli nlohmann_json::nlohmann_json)

# Every preset compiles the entry points, so that they are linted and cannot rot.
add_library(jobgate-fuzz-entry OBJECT)
jobgate_add_folders(jobgate-fuzz-entry libfuzzer)
target_link_libraries(jobgate-fuzz-entry PUBLIC jobgate-fuzz-targets)

if(JOBGATE_LIBFUZZER)
    # Optimising only what the fuzzer spends its time in keeps the build short.
    target_compile_options(jobgate-core PRIVATE -O1 -fsanitize=fuzzer-no-link)
    target_compile_options(jobgate-fuzz-targets PRIVATE -O1 -fsanitize=fuzzer-no-link)
    target_compile_options(jobgate-cli PRIVATE -fsanitize=fuzzer-no-link)
    add_executable(jobgate-fuzz)
    target_link_libraries(jobgate-fuzz PRIVATE jobgate-fuzz-entry -fsanitize=fuzzer)
endif()
