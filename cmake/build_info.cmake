# distbench_build_info(TARGET [FLAG...])
#
# Gives TARGET the build_info() of the current project. The FLAGs are those that it has added itself.
function(distbench_build_info target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_build_info)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
  string(JOIN " " build_flags
         ${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}} ${ARGN} ${DISTBENCH_KERNEL_FLAGS})
  file(CONFIGURE OUTPUT ${folder}/build_settings.txt @ONLY CONTENT [[
set(version [==[@distbench_VERSION@]==])
set(compiler [==[@CMAKE_CXX_COMPILER_ID@ @CMAKE_CXX_COMPILER_VERSION@]==])
set(flags [==[@build_flags@]==])
set(detail [==[@distbench_detail@]==])
set(build_type [==[@CMAKE_BUILD_TYPE@]==])
]])

  # Runs on every build, since the commit changes without CMake's knowledge.
  add_custom_target(${target}_commit
    COMMAND ${CMAKE_COMMAND} -DSOURCE_DIR=${PROJECT_SOURCE_DIR}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_build_info.cmake
    WORKING_DIRECTORY ${folder}
    BYPRODUCTS ${folder}/build_info.cpp
    VERBATIM)
  target_sources(${target} PRIVATE ${folder}/build_info.cpp)
  # A command's own replaces the library's, which must therefore be an object by itself.
  set_source_files_properties(${folder}/build_info.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_dependencies(${target} ${target}_commit)
endfunction()
