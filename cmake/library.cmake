# An include is the file's path in the tree, less src/. docs/architecture.md says who may use whom.
set(DISTBENCH_INCLUDE_ROOTS ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)

# distbench_library(NAME [UNINSTALLED] SOURCES file... [KERNELS file...] [PUBLIC target...]
#                   [PRIVATE target...])
#
# Makes distbench::NAME. KERNELS are the sources that launch kernels. It is installed, for users'
# own commands to link, unless they have no need of it.
function(distbench_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "UNINSTALLED" "" "SOURCES;KERNELS;PUBLIC;PRIVATE")
  add_library(distbench_${name} STATIC ${arg_SOURCES})
  add_library(distbench::${name} ALIAS distbench_${name})
  target_include_directories(distbench_${name} PUBLIC "$<BUILD_INTERFACE:${DISTBENCH_INCLUDE_ROOTS}>")
  target_link_libraries(distbench_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  if(arg_KERNELS)
    distbench_kernel_sources(distbench_${name} ${arg_KERNELS})
  endif()

  if(arg_UNINSTALLED OR DISTBENCH_BACKEND STREQUAL "none")
    return()
  endif()
  set_target_properties(distbench_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS distbench_${name} EXPORT cases DESTINATION ${CMAKE_INSTALL_LIBDIR}/distbench
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

# distbench_included_headers(VARIABLE NAME...)
#
# Sets VARIABLE to the headers of those names and all of ours that they include, by name, and
# path_of_NAME to each one's file.
function(distbench_included_headers variable)
  set(unread ${ARGN})
  set(found "")
  while(unread)
    list(POP_FRONT unread name)
    foreach(root IN LISTS DISTBENCH_INCLUDE_ROOTS)
      if(EXISTS ${root}/${name} AND NOT name IN_LIST found)
        list(APPEND found ${name})
        set(path_of_${name} ${root}/${name} PARENT_SCOPE)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/${name})
        file(STRINGS ${root}/${name} includes REGEX "^#include \"")
        list(TRANSFORM includes REPLACE "^#include .([^\"]*).*" "\\1")
        list(APPEND unread ${includes})
      endif()
    endforeach()
  endwhile()
  set(${variable} ${found} PARENT_SCOPE)
endfunction()
