# Built into the core, so that no program has files to find at run time. Uncompressed, so that reading one costs a copy.
file(GLOB policy CONFIGURE_DEPENDS built-in-policy.yaml)
file(GLOB_RECURSE workspaces CONFIGURE_DEPENDS starter/* example/*)

qt_add_resources(jobgate-core jobgate
    PREFIX /jobgate
    BASE ${CMAKE_CURRENT_SOURCE_DIR}
    OPTIONS --no-compress
    FILES ${policy} ${workspaces})
