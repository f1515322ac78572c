find_package(nlohmann_json 3.11 REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libyaml REQUIRED IMPORTED_TARGET yaml-0.1)

add_library(jobgate-core STATIC)
jobgate_add_folders(jobgate-core base document document/edit scan card policy runtime gates workspace guard evidence report)
target_include_directories(jobgate-core PUBLIC .)
target_link_libraries(jobgate-core PUBLIC Qt6::Core PRIVATE nlohmann_json::nlohmann_json PkgConfig::libyaml)
# The target gained its namespace in yaml-cpp 0.8.
target_link_libraries(jobgate-core PRIVATE $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)

find_package(ZLIB REQUIRED)
add_subdirectory(scan/generator)
target_link_libraries(jobgate-core PRIVATE jobgate-detectors ZLIB::ZLIB)
