find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(jobgate-test-support STATIC)
jobgate_add_folders(jobgate-test-support support support/main)
target_include_directories(jobgate-test-support PUBLIC .)
target_link_libraries(jobgate-test-support PUBLIC jobgate-core Qt6::Test)

# One program for a folder of suites, and one CTest entry for each NAME_test.cpp in it.
function(jobgate_add_suites folder)
    string(REPLACE "/" "-" target test-${folder})
    add_executable(${target})
    jobgate_add_folders(${target} ${folder})
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(${target} PRIVATE jobgate-test-support ${ARGN})
    file(GLOB suites CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    foreach(suite IN LISTS suites)
        cmake_path(GET suite STEM name)
        add_test(NAME ${folder}/${name} COMMAND ${target} ${name})
    endforeach()
endfunction()

jobgate_add_suites(core/base)
jobgate_add_suites(core/scan)
jobgate_add_suites(core/workspace)

jobgate_add_suites(app/console jobgate-console-models)
target_compile_definitions(test-app-console PRIVATE JOBGATE_CONSOLE="$<TARGET_FILE:jobgate-console>")
add_dependencies(test-app-console jobgate-console)
add_subdirectory(qml)
