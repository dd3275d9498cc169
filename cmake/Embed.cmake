# Compiles the files of FOLDER that match the globs into TARGET, as `const dj_embedded dj_embedded_NAME`.
function(dejafail_embed target name folder)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/${folder}/")
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(stem "${PROJECT_BINARY_DIR}/generated/embedded_${name}")
  set(script "${PROJECT_SOURCE_DIR}/cmake/WriteEmbedded.cmake")
  file(CONFIGURE OUTPUT "${stem}.txt" CONTENT "@files@" @ONLY)
  add_custom_command(
    OUTPUT "${stem}.c"
    COMMAND "${CMAKE_COMMAND}" "-DLIST=${stem}.txt" "-DOUTPUT=${stem}.c" -DNAME=${name} -P "${script}"
    DEPENDS ${files} "${stem}.txt" "${script}"
    VERBATIM)
  target_sources(${target} PRIVATE "${stem}.c")
endfunction()

# Builds the program dejafail_index_NAME from src/indexers/NAME.c and SOURCES. It is run as `PROGRAM OUTPUT.c INPUT...`,
# and what it writes is compiled into TARGET. INPUTS are globs, and both lists are relative to the top folder.
function(dejafail_index target name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;INPUTS")
  if(NOT TARGET dejafail_index_${name})
    add_executable(dejafail_index_${name} src/indexers/${name}.c src/indexers/indexer.c ${arg_SOURCES})
    target_link_libraries(dejafail_index_${name} PRIVATE dejafail_base)
  endif()
  file(GLOB inputs CONFIGURE_DEPENDS ${arg_INPUTS})
  set(stem "${PROJECT_BINARY_DIR}/generated/${target}_${name}")
  file(CONFIGURE OUTPUT "${stem}.txt" CONTENT "@inputs@" @ONLY) # so that removing a file counts as a change
  add_custom_command(
    OUTPUT "${stem}.c"
    COMMAND dejafail_index_${name} "${stem}.c" ${inputs}
    DEPENDS dejafail_index_${name} ${inputs} "${stem}.txt"
    VERBATIM)
  target_sources(${target} PRIVATE "${stem}.c")
endfunction()
