include(CheckLinkerFlag)
include(wrappers.cmake)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)

# What is preloaded goes into every process of a rank, and must bring no library with it: not even
# C++'s, which could hide a newer one that the program loads later.
add_library(distbench_preload MODULE preload/attach.cpp preload/kokkos_tool.cpp preload/marks.cpp
                                     preload/nvtx_tool.cpp preload/wrappers.cpp)
target_include_directories(distbench_preload PRIVATE ${DISTBENCH_INCLUDE_ROOTS} ${generated})
target_compile_options(distbench_preload PRIVATE -fno-sanitize=all -U_GLIBCXX_ASSERTIONS)
target_link_libraries(distbench_preload PRIVATE MPI::MPI_CXX Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(distbench_preload PRIVATE -fno-sanitize=all LINKER:--as-needed LINKER:-z,defs)
set_target_properties(distbench_preload PROPERTIES
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)

add_library(distbench_intercept_parts OBJECT call_gathering.cpp call_log.cpp groups.cpp
            interceptor.cpp payload.cpp range_names.cpp run_timer.cpp step_candidates.cpp entry.cpp)
target_include_directories(distbench_intercept_parts PUBLIC ${generated})
target_link_libraries(distbench_intercept_parts PRIVATE distbench_guest)

# Loading two values at once stalls if they have just been stored one by one.
foreach(target distbench_preload distbench_intercept_parts)
  target_compile_options(${target} PRIVATE -fno-tree-vectorize)
endforeach()

if(DISTBENCH_SANITIZE)
  # With any optimisation its hooks are flattened, and then take three times as long to compile.
  target_compile_options(distbench_intercept_parts PRIVATE -O0)
endif()

distbench_library(record UNINSTALLED SOURCES record.cpp PRIVATE MPI::MPI_CXX nlohmann_json::nlohmann_json)
distbench_untimed(distbench_record)
set_target_properties(distbench_intercept_parts distbench_record PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(distbench_intercept MODULE)
target_link_libraries(distbench_intercept PRIVATE distbench_intercept_parts distbench::record distbench_guest)
target_link_options(distbench_intercept PRIVATE
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
check_linker_flag(CXX -static-libstdc++ DISTBENCH_HAS_STATIC_CXX_LIBRARY)
if(DISTBENCH_HAS_STATIC_CXX_LIBRARY AND NOT DISTBENCH_SANITIZE)
  target_link_options(distbench_intercept PRIVATE -static-libstdc++ LINKER:-z,defs)
endif()

add_executable(distbench-rank rank_main.cpp)
target_include_directories(distbench-rank PRIVATE ${DISTBENCH_INCLUDE_ROOTS})
target_link_libraries(distbench-rank PRIVATE distbench::host)
distbench_untimed(distbench-rank)

set(DISTBENCH_RANK_PARTS distbench_preload distbench_intercept distbench-rank)
set_target_properties(${DISTBENCH_RANK_PARTS} PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/distbench
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/distbench)
install(TARGETS ${DISTBENCH_RANK_PARTS} DESTINATION ${CMAKE_INSTALL_LIBDIR}/distbench)
