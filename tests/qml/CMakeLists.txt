find_package(Qt6 REQUIRED COMPONENTS Quick QuickTest)

add_executable(test-qml)
jobgate_add_folders(test-qml .)
set_target_properties(test-qml PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test-qml PRIVATE
    jobgate-test-support jobgate-console-models jobgate-console-modelsplugin jobgate-console-uiplugin Qt6::QuickTest)
target_compile_definitions(test-qml PRIVATE JOBGATE_PROGRAM_FOLDER="$<TARGET_FILE_DIR:jobgate>")
add_dependencies(test-qml jobgate)

file(GLOB suites CONFIGURE_DEPENDS tst_*.qml)
foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    add_test(NAME qml/${name} COMMAND test-qml -input ${suite})
    set_tests_properties(qml/${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;QT_QUICK_BACKEND=software")
endforeach()
