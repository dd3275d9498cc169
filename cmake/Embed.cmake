# Compiles the files of FOLDER that match the globs into TARGET, as `const dj_embedded dj_embedded_NAME`.
function(dejafail_embed target name folder)
  list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/${folder}/")
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  _dejafail_generate(${target} embedded_${name} WriteEmbedded "${files}" -DNAME=${name})
endfunction()

# Compiles a hash of the named files and folders into TARGET, as `dj_derivation_stamp`. Any change to the code or
# rules that derive data then marks stored databases for reindexing, with no version number to remember.
function(dejafail_stamp target)
  set(globs "")
  foreach(path IN LISTS ARGN)
    set(path "${PROJECT_SOURCE_DIR}/${path}")
    list(APPEND globs "${path}" "${path}/*" "${path}/*/*")
  endforeach()
  file(GLOB files CONFIGURE_DEPENDS LIST_DIRECTORIES false ${globs})
  _dejafail_generate(${target} stamp WriteStamp "${files}")
endfunction()

function(_dejafail_generate target stem script files)
  set(output "${PROJECT_BINARY_DIR}/generated/${stem}.c")
  set(list_file "${PROJECT_BINARY_DIR}/generated/${stem}.txt")
  set(script_file "${PROJECT_SOURCE_DIR}/cmake/${script}.cmake")
  file(CONFIGURE OUTPUT "${list_file}" CONTENT "@files@" @ONLY)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DLIST=${list_file}" "-DOUTPUT=${output}" ${ARGN} -P "${script_file}"
    DEPENDS ${files} "${list_file}" "${script_file}"
    VERBATIM)
  target_sources(${target} PRIVATE "${output}")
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
