# Sets VARIABLE to a C++ string_view of FILE's text.
function(distbench_text_of file variable)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(READ ${file} content)
  # With its length, since a compiler limits how long it will count.
  string(LENGTH "${content}" bytes)
  set(${variable} "std::string_view{R\"asset(${content})asset\", ${bytes}}" PARENT_SCOPE)
endfunction()

function(distbench_write_assets target header text)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_assets)
  file(WRITE ${folder}/${header}.draft
       "#pragma once\n\n#include <string_view>\n\nnamespace distbench::assets {\n${text}}\n")
  file(COPY_FILE ${folder}/${header}.draft ${folder}/${header} ONLY_IF_DIFFERENT)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

# distbench_embed(TARGET FILE...)
#
# Compiles text files into TARGET. Its "assets.hpp" has each as distbench::assets::NAME_EXTENSION.
function(distbench_embed target)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    distbench_text_of(${file} view)
    string(APPEND text "inline constexpr auto ${name} = ${view};\n")
  endforeach()
  distbench_write_assets(${target} assets.hpp "${text}")
endfunction()

# distbench_embed_kernels(TARGET NAME...)
#
# Compiles into TARGET the headers of those names, and whatever they include. Its
# "kernel_headers.hpp" has them as distbench::assets::kernel_headers().
function(distbench_embed_kernels target)
  distbench_included_headers(names ${ARGN})
  foreach(name IN LISTS names)
    distbench_text_of(${path_of_${name}} view)
    string(APPEND entries "{\"${name}\", ${view}},\n")
  endforeach()
  distbench_write_assets(${target} kernel_headers.hpp
                         "inline jit::Headers kernel_headers() { return {\n${entries}}; }\n")
endfunction()
