cmake_minimum_required(VERSION 3.25)
project(Jobgate VERSION 0.3.0 DESCRIPTION "Decides where an AI agent job may run" LANGUAGES CXX)

option(BUILD_TESTING "Build the tests" OFF)
set(JOBGATE_ADDRESS https://git.example.org/your_org/jobgate CACHE STRING
    "The project's repository. The CI files install from its releases, and the packages and reports name it.")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)

add_library(jobgate-warnings INTERFACE)
target_compile_options(jobgate-warnings INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
# Qt asks for position-independent code, in which the compiler may otherwise inline no function that has a header.
target_compile_options(jobgate-warnings INTERFACE $<$<CONFIG:Release>:-fno-semantic-interposition>)
# When it optimises, GCC 12 sees an overlap in `"text" + string` that is not there.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(jobgate-warnings INTERFACE $<$<CONFIG:Release>:-Wno-restrict>)
endif()

# Judging cards is mostly small allocations on many threads. Other builds keep the allocator that sanitizers watch.
add_library(jobgate-allocator INTERFACE)
find_library(MIMALLOC_LIBRARY mimalloc REQUIRED)
find_file(MIMALLOC_HEADER mimalloc.h REQUIRED)
# Version 3.0, which Debian 13 has, is a preview that corrupts memory among threads.
file(STRINGS ${MIMALLOC_HEADER} is_preview REGEX "define MI_MALLOC_VERSION 30[0-9] ")
if(NOT is_preview)
    target_link_libraries(jobgate-allocator INTERFACE $<$<CONFIG:Release>:${MIMALLOC_LIBRARY}>)
endif()

# Adds every source file in the given folders to a target. A folder compiles as one unit with its sub-folders, which
# keeps a cold build and the linter to minutes; file-local names must therefore differ within it.
function(jobgate_add_folders target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
    target_link_libraries(${target} PRIVATE jobgate-warnings)
    foreach(folder IN LISTS ARGN)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
        string(REGEX REPLACE "/.*" "" top ${folder})
        string(MAKE_C_IDENTIFIER ${top} group)
        target_sources(${target} PRIVATE ${sources})
        set_source_files_properties(${sources} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()

add_subdirectory(core)
add_subdirectory(app/console)
add_subdirectory(qml)
add_subdirectory(resources)
add_subdirectory(app/cli)
add_subdirectory(packaging)
add_subdirectory(tests/bench)

if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
